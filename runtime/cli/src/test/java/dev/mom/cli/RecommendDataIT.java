package dev.mom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recommendations on real data, most of it badly scaled, are safe at every batch size. */
class RecommendDataIT {
  private static final String SCRIPT =
      """
      param file = ""
      let fit = least_squares(%s)
      for size in [1, 8, 256] {
        let batches = minibatch(size: size)
        let advised = recommend(fit, noise: batches, steps: 500, exportable: true)
        assert analyze(fit, advised, noise: batches + batches).stable
        let a = analyze(fit, advised, noise: batches)
        assert a.expected_gap(500) < a.expected_gap(0) / 10
        assert recommend(fit, noise: batches, steps: 500).gap < 1.1 * a.expected_gap(500)
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          heart_scale  | read_libsvm(file)
          diabetes.csv | dataset(read_csv(file), target: "y", intercept: true)
          longley.csv  | dataset(read_csv(file), target: "y", intercept: true, standardize: true)
          """)
  void isStableWithTwiceTheNoise(String name, String data) {
    Path file = Path.of(System.getProperty("mom.data"), name);
    assertThat(Outcome.of("eval", "--set", "file=" + file, SCRIPT.formatted(data)))
        .isEqualTo(Outcome.good(""));
  }
}
