package dev.mom.work;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class FmaTest {
  @Test
  void itRoundsOnceExactlyWhereTheJvmHasTheInstruction() {
    String flag =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("UseFMA")
            .getValue();
    double lostByTheProduct = Boolean.parseBoolean(flag) ? -0x1p-60 : 0;
    assertThat(Fma.of(1 + 0x1p-30, 1 - 0x1p-30, -1)).isEqualTo(lostByTheProduct);
  }
}
