package dev.mom.simulation;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.gain.Peak;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.noise.GradientCall;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.OptionalDouble;

/**
 * The error of unit energy that drives a tuning at the peak of its gain: (1 - decay)^k cos(omega k)
 * along the peak's eigenvector. It needs the analysis, so it stands apart from the other noises.
 */
public record WorstCaseNoise(double decay) implements NoiseTerm {
  public WorstCaseNoise {
    if (!(decay > 0 && decay < 1)) {
      throw Refusal.ofArgument("decay", "the decay must be above 0 and below 1");
    }
  }

  @Override
  public String description() {
    return "worst-case noise";
  }

  @Override
  public OptionalDouble relativeBound() {
    return OptionalDouble.of(0);
  }

  @Override
  public Node error(GradientCall call) {
    Budget budget = call.budget;
    if (!(call.problem instanceof Quadratic quadratic)) {
      throw Refusal.ofArgument(
          "noise",
          "worst_case noise needs a quadratic problem",
          call.problem.hintTowardsQuadratic("local_model(problem) gives one"));
    }
    Peak peak =
        Analysis.of(quadratic, call.tuning, budget)
            .peak(budget)
            .orElseThrow(
                () ->
                    Refusal.ofArgument(
                        "noise",
                        "worst_case noise needs a stable tuning: an unstable one has no peak"));
    double frequency = peak.frequency();
    Node fading = call.draws.step().times(Math.log1p(-decay)).map(Op.EXP);
    Node wave = fading.times(call.draws.step().times(frequency).map(Op.COS));
    return Node.data(eigenvector(quadratic, peak.eigenvalue(), budget))
        .times(wave.times(1 / Math.sqrt(energy(decay, frequency))));
  }

  /** The sum over k of ((1 - decay)^k cos(frequency k))^2, from two geometric series. */
  private static double energy(double decay, double frequency) {
    double lost = decay * (2 - decay);
    double swing = 2 * (1 - lost) * Math.pow(Math.sin(frequency), 2);
    return (1 / lost + (lost + swing) / (lost * lost + 2 * swing)) / 2;
  }

  private static double[] eigenvector(Quadratic quadratic, double eigenvalue, Budget budget) {
    Spectrum spectrum = quadratic.spectrum(budget);
    long position = 0;
    // An estimate of mu or L may differ a little from the spectrum's, so the nearest mode is taken.
    for (int mode = 0;
        mode + 1 < spectrum.size()
            && spectrum.eigenvalue(mode) + spectrum.eigenvalue(mode + 1) < 2 * eigenvalue;
        mode++) {
      position += spectrum.count(mode);
    }
    double[] components = new double[quadratic.dim()];
    components[(int) position] = 1;
    return quadratic.fromModes(components, budget);
  }
}
