package dev.mom.simulation;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.CompiledFunction;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.List;

/**
 * The value and the gradient of f at the start. The check for divergence compares a distant iterate
 * with them. Thread-safe.
 */
final class StartingScale {
  /**
   * While a strongly convex f is below its first value, its gradient is at most sqrt(kappa) times
   * the first one.
   */
  private static final double MOST_STEEPENING = 1e9;

  private static final int VALUE = 0;
  private static final int SLOPE = 1;

  private final Experiment experiment;
  private final Lazy<CompiledFunction> measures = new Lazy<>(unused -> compile());
  private final Lazy<double[]> atStart = new Lazy<>(this::measureStart);

  StartingScale(Experiment experiment) {
    this.experiment = experiment;
  }

  private CompiledFunction compile() {
    Problem problem = experiment.problem();
    Node x = Node.input(problem.dim());
    Node slope = problem.gradient(x).map(Op.ABS).extreme(Op.MAX);
    return new CompiledFunction(x, Node.concat(List.of(problem.objective(x), slope)));
  }

  private double[] measureStart(Budget budget) {
    return measures.get(budget).apply(experiment.problem().start(), budget);
  }

  /**
   * How far a first step of 1 / L would move x, or 0 where L is unknown. This gives the problem's
   * scale even when a warm-up keeps the first steps tiny.
   */
  double naturalStep(Budget budget) {
    double smoothness = experiment.problem().smoothness(budget).orElse(0);
    if (smoothness == 0) {
      return 0;
    }
    double push = atStart.get(budget)[SLOPE];
    for (NoiseTerm term : experiment.noise().terms()) {
      push += Math.sqrt(term.matchingGaussian().map(Noise.Gaussian::variance).orElse(0.0));
    }
    return push / smoothness;
  }

  /**
   * Whether a point may be on the way to a distant minimizer: f is lower there, and does not fall
   * ever more steeply, as it does off a saddle.
   */
  boolean descendsTo(double[] x, Budget budget) {
    double[] first = atStart.get(budget);
    double[] there = measures.get(budget).apply(x, budget);
    return Double.isFinite(there[VALUE])
        && there[VALUE] < first[VALUE]
        && there[SLOPE] <= MOST_STEEPENING * first[SLOPE];
  }
}
