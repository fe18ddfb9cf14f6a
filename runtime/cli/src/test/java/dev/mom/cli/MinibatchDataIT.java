package dev.mom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Mean-square rates and gaps on real data, against independently computed values. */
class MinibatchDataIT {
  private static final String SCRIPT =
      """
      param file = ""
      let fit = least_squares(read_libsvm(file), ridge: %s)
      let a = analyze(fit, gmm(%s, %s, %s), noise: minibatch(size: %s))
      fn agrees(actual, expected) = actual == expected or abs(actual / expected - 1) < 1e-9
      assert agrees(a.rate, %s)
      assert agrees(a.mean_gap, %s)
      print a.stable == (a.rate < 1)
      """;

  @ParameterizedTest
  @CsvFileSource(resources = "minibatch.csv", numLinesToSkip = 1)
  void matchesTheReference(ArgumentsAccessor row) {
    Path file = Path.of(System.getProperty("mom.data"), row.getString(0));
    String script =
        SCRIPT.formatted(
            row.get(1),
            row.get(3),
            row.get(4),
            row.get(5),
            row.get(2),
            row.get(6),
            row.getString(7).replace("Infinity", "inf"));
    assertThat(Outcome.of("eval", "--set", "file=" + file, script))
        .isEqualTo(Outcome.good("true\n"));
  }
}
