package dev.mom.report.playground;

import dev.mom.Mom;
import dev.mom.Value;
import dev.mom.report.text.Resources;
import java.time.Duration;

/** The functions of {@code playground.mom}, on an engine that limits each call. */
final class PlaygroundMath implements AutoCloseable {
  /** Each call gets one thread, so that a slow frontier leaves a processor free for the sliders. */
  final Mom mom = Mom.builder().timeLimit(Duration.ofSeconds(10)).threads(1).build();

  private final Value functions =
      mom.compile(Resources.text("/dev/mom/report/playground.mom"), "playground.mom").run();

  Value call(String function, Object... arguments) {
    return functions.get(function).call(arguments);
  }

  @Override
  public void close() {
    mom.close();
  }
}
