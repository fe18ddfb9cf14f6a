package dev.mom.analysis;

import static dev.mom.analysis.Cases.FREE;
import static dev.mom.analysis.Cases.RAVINE;
import static dev.mom.analysis.Cases.RS_HB;
import static dev.mom.analysis.Cases.assertClose;
import static dev.mom.analysis.Cases.diagonal;
import static dev.mom.analysis.Cases.general;
import static dev.mom.analysis.Cases.onRavine;
import static dev.mom.analysis.Methods.gmm;
import static dev.mom.analysis.Methods.torch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.analysis.gain.GainCurve;
import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.gain.Peak;
import dev.mom.analysis.gain.RationalGain;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Values of methods outside GMM come from NumPy, on a grid of 400,000 frequencies. */
class AnalysisTest {
  private static List<Analysis> bothRoutes(Tuning tuning) {
    return List.of(onRavine(tuning), general(RAVINE, tuning));
  }

  private static void assertMeasures(
      Analysis analysis, double rate, double h2, double hinf, double risk) {
    assertClose(analysis.rate(), rate, 1e-12);
    assertClose(analysis.h2Squared(FREE), h2, 1e-10);
    assertClose(analysis.hinfSquared(FREE), hinf, 1e-10);
    assertClose(analysis.under(Noise.white(1)).risk(0.5, FREE), risk, 1e-10);
  }

  @Test
  void theEdgeOfStabilityIsUnstable() {
    for (Tuning tuning :
        List.of(gmm(0.02, 0, 0), gmm(0.038, 0.9, 0), gmm(0.01, 1, 0), gmm(0, 0.5, 0))) {
      for (Analysis analysis : bothRoutes(tuning)) {
        assertThat(analysis.isStable()).isFalse();
        assertThat(analysis.rate()).isEqualTo(1);
        assertThat(analysis.hinfSquared(FREE)).isInfinite();
        assertThat(analysis.peak(FREE)).isEmpty();
      }
    }
  }

  @Test
  void findsASharpPeak() {
    for (Analysis analysis : bothRoutes(gmm(0.01, 0.999, 0))) {
      Peak peak = analysis.peak(FREE).orElseThrow();
      assertClose(peak.height(), 6664.445185, 1e-9);
      assertClose(peak.frequency(), 1.0474862, 1e-7);
      assertThat(peak.eigenvalue()).isEqualTo(100);
    }
  }

  @Test
  void aTieGoesToTheConstantErrorOnTheFlattestMode() {
    for (Analysis analysis : bothRoutes(gmm(2.0 / 110, 0, 0))) {
      assertThat(analysis.peak(FREE).orElseThrow().frequency()).isZero();
      assertThat(analysis.peak(FREE).orElseThrow().eigenvalue()).isEqualTo(1);
    }
  }

  @Test
  void measuresMethodsOutsideGmm() {
    assertMeasures(
        Analysis.of(diagonal(1, 30, 100), Methods.threeStep(0.01, 0.5, 0.2), FREE),
        0.9621641173201779,
        0.023661885200288987,
        0.5,
        0.00796440322550717);
    assertMeasures(
        onRavine(Methods.delayed(1e-3, 10)),
        0.9989898420701343,
        0.0011929112253507644,
        0.5,
        0.0006017638145777017);
    assertMeasures(
        onRavine(Methods.delayed(2e-4, 60)),
        0.9997975556042468,
        0.00032478956728151064,
        0.5,
        0.00016401581948245877);
    assertMeasures(
        Analysis.of(diagonal(1, 50, 100), Methods.extragradient(0.009), FREE),
        0.991081,
        0.050538825885829856,
        0.905,
        0.017448255536060595);
  }

  @Test
  void theLookAheadFormHasNesterovsRateButItsOwnNoise() {
    Tuning tuning = torch(0.01, 0.9, 0, 0, true);
    Analysis nesterov = onRavine(gmm(0.01, 0.9, 0.9));
    assertThat(onRavine(tuning).rate()).isEqualTo(nesterov.rate());
    assertThat(onRavine(tuning).h2Squared(FREE)).isGreaterThan(1.5 * nesterov.h2Squared(FREE));
    assertClose(onRavine(tuning).h2Squared(FREE), general(RAVINE, tuning).h2Squared(FREE), 1e-13);
  }

  @Property(seed = "1", tries = 300)
  void theLookAheadsClosedFormsAgreeWithTheGeneralRoute(
      @ForAll @IntRange(min = 1, max = 190) int step,
      @ForAll @IntRange(min = -50, max = 999) int momentum,
      @ForAll @IntRange(min = -80, max = 150) int lead,
      @ForAll @IntRange(max = 8) int decades) {
    double eigenvalue = Math.pow(10, -decades);
    ModeResponse dynamics = new ModeResponse.Gmm(step / 101.0, momentum / 1e3, lead / 100.0, true);
    Assume.that(dynamics.slowest(eigenvalue).margin() > 0);
    GainCurve closed = dynamics.gain(eigenvalue);
    GainCurve general =
        RationalGain.of(dynamics.transfer(eigenvalue), TransferFunctions.ITERATE, eigenvalue);
    double height = general.peak().height();
    assertClose(closed.peak().height(), height, 1e-11);
    assertClose(general.at(closed.peak().frequency()), height, 1e-9);
    assertClose(closed.at(1), general.at(1), 1e-11);
    assertClose(closed.mean(), general.mean(), 1e-11);
    assertClose(closed.relativeMeanSquare(), general.relativeMeanSquare(), 1e-11);
    for (double share : new double[] {1e-30, 1e-9, 0.5, 0.999}) {
      assertClose(closed.tiltedMean(share / height), general.tiltedMean(share / height), 1e-10);
    }
  }

  @Test
  void aStepWhoseSquareUnderflowsKeepsItsMeanGain() {
    // As alpha falls to 0, each mode's mean gain tends to alpha / (4 (1 - beta)).
    Analysis analysis = Analysis.of(RAVINE, new GmmForm(1e-200, 0.9, 0.9, true), FREE);
    assertClose(analysis.h2Squared(FREE) / 1e-200, 5, 1e-12);
  }

  @Test
  void theOvershootIsThatOfTheWorstMode() {
    // At Polyak's double root -9/11, x[k] is (1 + 20 k / 11) times the root's power.
    double worst =
        IntStream.range(0, 50)
            .mapToDouble(k -> (1 + 20.0 * k / 11) * Math.pow(9.0 / 11, k))
            .max()
            .orElseThrow();
    assertClose(onRavine(gmm(4.0 / 121, 81.0 / 121, 0)).overshoot(FREE), worst * worst, 1e-12);
    Tuning slow = gmm(2 / (1e8 + 1), 0, 0);
    assertThat(Analysis.of(diagonal(1, 1e8), slow, FREE).overshoot(FREE)).isEqualTo(1);
  }

  @Test
  void findsTheStabilityRadius() {
    assertClose(onRavine(gmm(0.01, 9.0 / 11, 9.0 / 11)).stabilityRadius(), 0.379310344828, 1e-9);
    assertClose(onRavine(RS_HB).stabilityRadius(), 0.141067359797, 1e-9);
    assertClose(onRavine(gmm(0.015, 0, 0)).stabilityRadius(), 1.0 / 3, 1e-12);
    // Here the weakest curvature lies between mu and L.
    double beta = (Math.sqrt(1000) - 1) / (Math.sqrt(1000) + 1);
    assertClose(
        Analysis.of(diagonal(1, 1000), gmm(1e-3, beta, beta), FREE).stabilityRadius(), 0.348, 2e-3);
  }

  @Test
  void atTheEndsOfTheRangeOfDoublesOnlyTheClosedFormsAnswer() {
    for (double unit : new double[] {1e-300, 1e300}) {
      Analysis analysis = Analysis.of(diagonal(unit, 3 * unit), gmm(0.5 / unit, 0, 0), FREE);
      assertClose(analysis.rate(), 0.5, 1e-12);
      assertThatThrownBy(analysis::stabilityRadius).hasMessageContaining("1e280");
      assertThatThrownBy(() -> analysis.overshoot(FREE)).hasMessageContaining("1e280");
    }
  }

  @Test
  void refusesAFlatDirection() {
    assertThatThrownBy(() -> Analysis.of(diagonal(0, 1), RS_HB, FREE)).hasMessageContaining("mu");
  }
}
