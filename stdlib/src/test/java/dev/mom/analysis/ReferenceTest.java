package dev.mom.analysis;

import static dev.mom.analysis.Cases.FREE;
import static dev.mom.analysis.Cases.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Quadratic;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Both routes against values that were computed to 60 digits, and against each other. */
class ReferenceTest {
  @ParameterizedTest
  @CsvFileSource(resources = "quadratic.csv", numLinesToSkip = 1)
  void bothRoutesMatchTheReference(ArgumentsAccessor row) {
    Quadratic problem =
        Cases.diagonal(
            Arrays.stream(row.getString(1).split(" ")).mapToDouble(Double::parseDouble).toArray());
    GmmForm form = new GmmForm(row.getDouble(2), row.getDouble(3), row.getDouble(4));
    Tuning tuning = Methods.gmm(form.alpha(), form.beta(), form.nu());
    for (Analysis analysis :
        List.of(Analysis.of(problem, form, FREE), Cases.general(problem, tuning))) {
      NoisyAnalysis noisy = analysis.under(Noise.white(1));
      assertClose(analysis.rate(), row.getDouble(6), row.getDouble(12));
      assertClose(analysis.efold(), row.getDouble(7), row.getDouble(12));
      assertClose(analysis.h2Squared(FREE), row.getDouble(8), row.getDouble(13));
      assertClose(analysis.hinfSquared(FREE), row.getDouble(9), row.getDouble(13));
      assertClose(noisy.wall(FREE), row.getDouble(10), row.getDouble(13));
      assertClose(noisy.risk(row.getDouble(5), FREE), row.getDouble(11), row.getDouble(13));
    }
  }

  @Property(seed = "1", tries = 300)
  void theRoutesAgreeInAnyUnits(
      @ForAll @IntRange(min = 1, max = 150) int step,
      @ForAll @IntRange(min = -50, max = 99) int momentum,
      @ForAll @IntRange(min = -20, max = 120) int lead,
      @ForAll @IntRange(max = 8) int decades,
      @ForAll @IntRange(min = -60, max = 60) int unit) {
    double smoothness = Math.pow(10, unit);
    Quadratic problem = Cases.diagonal(smoothness / Math.pow(10, decades), smoothness);
    Tuning tuning = Methods.gmm(step / 101.0 / smoothness, momentum / 100.0, lead / 100.0);
    Analysis closed = Analysis.of(problem, tuning, FREE);
    Analysis general = Cases.general(problem, tuning);
    assertThat(general.isStable()).isEqualTo(closed.isStable());
    assertClose(general.rate() + 1, closed.rate() + 1, 1e-7);
    Assume.that(closed.isStable());
    assertClose(general.efold(), closed.efold(), 1e-6);
    assertClose(general.hinfSquared(FREE), closed.hinfSquared(FREE), 1e-10);
    assertClose(
        general.peak(FREE).orElseThrow().frequency(),
        closed.peak(FREE).orElseThrow().frequency(),
        1e-7);
    assertClose(general.gain(smoothness, 1), closed.gain(smoothness, 1), 1e-10);
    NoisyAnalysis expected = closed.under(Noise.white(2));
    NoisyAnalysis actual = general.under(Noise.white(2));
    assertClose(actual.meanGap(FREE), expected.meanGap(FREE), 1e-10);
    assertClose(actual.longRunVariance(FREE), expected.longRunVariance(FREE), 1e-10);
    assertClose(
        actual.risk(actual.wall(FREE), FREE), expected.risk(expected.wall(FREE), FREE), 1e-6);
    assertClose(actual.expectedGap(1L << 50, FREE), expected.meanGap(FREE), 1e-10);
  }
}
