package dev.mom.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WarmedCodeTest {
  private final Queue<double[]> boxes = new ConcurrentLinkedQueue<>();
  private volatile int boxesUntilWarm = Integer.MAX_VALUE;
  private final WarmedCode<String> code = WarmedCode.generated(() -> "code", made -> this::call);

  private void call(int passes) {
    if (passes > 0 && boxes.size() < boxesUntilWarm) {
      boxes.add(new double[8]);
    }
  }

  @Test
  void codeIsHandedOutOnlyOnceItStopsAllocating() throws InterruptedException {
    boxesUntilWarm = 20;
    await(() -> code.ifWarm() != null);
    assertThat(boxes).hasSize(20);
  }

  @Test
  void theWarmUpRunsOnlyWhileTheCodeIsAskedFor() throws InterruptedException {
    assertThat(code.ifWarm()).isNull();
    assertThat(code.isResting()).isTrue();
    assertThat(code.ifWarm()).isNull();
    await(() -> !boxes.isEmpty() && code.isResting());
    boxesUntilWarm = 0;
    await(() -> code.ifWarm() != null);
  }

  @Test
  void codeThatStaysSlowIsMadeAnew() throws InterruptedException {
    AtomicInteger made = new AtomicInteger();
    WarmedCode<Integer> second =
        WarmedCode.generated(
            made::incrementAndGet, which -> which == 1 ? this::call : passes -> {});
    await(() -> second.ifWarm() != null);
    assertThat(second.ifWarm()).isEqualTo(2);
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(5);
    }
  }
}
