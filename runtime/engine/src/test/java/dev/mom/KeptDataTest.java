package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptDataTest {
  private static final String FIT =
      """
      param ridge = 0
      least_squares(dataset(read_csv("d.csv"), target: "y", features: ["x"]), ridge: ridge)
      """;

  private final AtomicInteger reads = new AtomicInteger();

  @TempDir Path folder;

  private Script compile(Mom.Builder builder) throws IOException {
    Files.writeString(folder.resolve("d.csv"), "y,x\n1,2\n");
    FileRule counting =
        (path, writing) -> {
          reads.incrementAndGet();
          return folder.resolve(path);
        };
    return builder.files(counting).build().compile(FIT);
  }

  @Test
  void threadsShareOneReadingAndEqualCallsOneProblem() throws IOException {
    Script script = compile(Mom.builder().keepData());
    IntStream.range(0, 200)
        .parallel()
        .forEach(
            ridge ->
                assertThat(script.run(Map.of("ridge", ridge)).get("L").asDouble())
                    .isCloseTo(4.0 + ridge, within(1e-9)));
    assertThat(reads).hasValue(1);
    assertThat(script.run().content).isSameAs(script.run().content);
  }

  @Test
  void otherwiseEachRunReadsAnew() throws IOException {
    Script script = compile(Mom.builder());
    script.run();
    script.run();
    assertThat(reads).hasValue(2);
  }
}
