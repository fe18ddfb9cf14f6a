package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.InteriorPoint;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.certificate.solver.Inequalities.Goal;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Finds Lyapunov functions that bound the effect of errors. Each list has its best first. */
public final class BoundSearch {
  /** What is bounded, on a function with L = 1. */
  public enum Target {
    GAP,
    DISTANCE_SQUARED,
    GRADIENT_SQUARED
  }

  private static final double RELATIVE_GAP = 1e-8;

  /**
   * Once the cost has fallen by this factor, the solver restarts from its present point, which
   * discards the rounding errors of the larger numbers.
   */
  private static final double RESTART = 1e-3;

  private static final int MOST_STARTS = 12;

  private final NormalizedMethod plant;
  private final int memory;
  private final Target target;
  private final Budget budget;

  public BoundSearch(NormalizedMethod plant, int memory, Target target, Budget budget) {
    this.target = target;
    this.plant = plant;
    this.memory = memory;
    this.budget = budget;
  }

  /** For the mean gap under noise, of a method with one gradient a step. */
  public List<CandidateProof> meanGap() {
    Inequalities system = new Inequalities(plant, memory, Goal.MEAN_GAP, 0);
    double[][] columns = system.columns(0);
    double[] prices = ShortVectors.unit(columns.length, system.errorWeight());
    return minimize(system, with(columns, system.measure(target)), prices, x -> 0, budget);
  }

  /** Candidates for the least worst-case gain. */
  public List<CandidateProof> gain() {
    Inequalities system = new Inequalities(plant, memory, Goal.GAIN, 0);
    double[][] columns = with(system.columns(0), system.energy());
    int energy = columns.length - 1;
    double[] prices = ShortVectors.unit(columns.length, energy);
    return minimize(system, with(columns, system.measure(target)), prices, x -> x[energy], budget);
  }

  /**
   * For a given worst-case gain. It minimizes a weighted sum of the entries of V's matrix and of
   * V's weights for function values.
   */
  public List<CandidateProof> cheapest(double gain, double[][] matrixPrices, double valuePrice) {
    Inequalities system = new Inequalities(plant, memory, Goal.GAIN, 0);
    double[][] columns =
        with(system.columns(0), ShortVectors.add(system.measure(target), gain, system.energy()));
    double[] prices = system.prices(matrixPrices, valuePrice);
    return minimize(system, columns, prices, x -> gain * x[x.length - 1], budget);
  }

  /**
   * Finds some solution, fixes its last unknown, the weight of the measure, and lowers its cost.
   */
  public static List<CandidateProof> minimize(
      LyapunovProgram system,
      double[][] columns,
      double[] prices,
      ToDoubleFunction<double[]> level,
      Budget budget) {
    FeasibilityMargin margin = new FeasibilityMargin(system.layout(), columns, 0.5, budget);
    List<CandidateProof> found = new ArrayList<>();
    double[] x = margin.weights();
    double weight = x[prices.length];
    boolean again = margin.value() > 0;
    for (int start = 0; again && start < MOST_STARTS; start++) {
      double[] from = x;
      double firstCost = ShortVectors.dot(prices, from);
      double[][] free = new double[prices.length][];
      Arrays.setAll(free, i -> columns[i].clone());
      double[] slack = ShortVectors.combination(columns, from);
      InteriorPoint path =
          new InteriorPoint(
              system.layout(), slack, free, ShortVectors.times(-1, prices), firstCost, budget);
      double cost;
      do {
        x = ShortVectors.add(Arrays.copyOf(path.x(), from.length), 1, from);
        found.add(0, system.candidate(level.applyAsDouble(x), weight, x));
        cost = ShortVectors.dot(prices, x);
        again = cost > 0 && cost < RESTART * firstCost;
      } while (!again && path.gap() > RELATIVE_GAP * cost && path.step());
    }
    return found;
  }

  private static double[][] with(double[][] columns, double[] last) {
    double[][] all = Arrays.copyOf(columns, columns.length + 1);
    all[columns.length] = last;
    return all;
  }
}
