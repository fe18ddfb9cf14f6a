package dev.mom.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmedCodeTest {
  @Test
  void codeIsHandedOutOnlyOnceItStopsAllocating() {
    List<double[]> boxes = new ArrayList<>();
    WarmedCode<String> code =
        new WarmedCode<>(
            () -> "code",
            made ->
                passes -> {
                  if (passes > 0 && boxes.size() < 20) {
                    boxes.add(new double[8]);
                  }
                });
    assertThat(code.warmUp().join()).isEqualTo("code");
    assertThat(boxes).hasSize(20);
  }
}
