package dev.mom.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void showsOnlyLongWorkAndErasesItself() {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    AtomicLong nanos = new AtomicLong();
    ProgressBar bar = new ProgressBar(new PrintStream(terminal, true, UTF_8), nanos::get);
    bar.report("simulate", 0);
    bar.report("simulate", 0.5);
    bar.report("simulate", 1);
    assertThat(terminal.size()).isZero();

    bar.report("simulate", 0);
    nanos.set(2_000_000_000L);
    bar.report("simulate", 0.25);
    bar.report("simulate", 0.26);
    bar.report("simulate", 1);
    assertThat(terminal.toString(UTF_8))
        .isEqualTo("\r\u001b[Ksimulate [######------------------] 25%, 6 s left\r\u001b[K");
  }
}
