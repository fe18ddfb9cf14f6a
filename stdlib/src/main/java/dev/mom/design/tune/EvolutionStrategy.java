package dev.mom.design.tune;

import dev.mom.linalg.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.random.MersenneTwister;

/**
 * CMA-ES on the unit cube, one generation at a time.
 *
 * <p>Commons Math asks for one value at a time, but a generation's trials must run together. So
 * each generation replays the search from its seed with the ranks known so far, and collects the
 * points that it asks for next. That costs little beside the runs, for some dozens of generations.
 */
public final class EvolutionStrategy {
  private final double[] start;
  private final double[] spread;
  private final int population;
  private final long seed;

  /** For the start and then each point that was asked for: a number that orders its generation. */
  private final List<Double> values = new ArrayList<>(List.of(0.0));

  /** Starts at a point, with the standard deviation {@code spread[i]} along side i. */
  public EvolutionStrategy(double[] start, double[] spread, int population, long seed) {
    this.start = start.clone();
    this.spread = spread.clone();
    this.population = population;
    this.seed = seed;
  }

  /** The next generation's points, or none once the search has converged. */
  public List<double[]> ask() {
    List<double[]> asked = new ArrayList<>();
    int generations = 1 + values.size() / population;
    new CMAESOptimizer(generations, 0, true, 0, 0, new MersenneTwister(seed), false, null)
        .optimize(
            new ObjectiveFunction(
                point -> {
                  asked.add(point.clone());
                  return asked.size() <= values.size()
                      ? values.get(asked.size() - 1)
                      : -asked.size();
                }),
            GoalType.MINIMIZE,
            MaxEval.unlimited(),
            new InitialGuess(start),
            new SimpleBounds(new double[start.length], Vectors.filled(start.length, 1)),
            new CMAESOptimizer.Sigma(spread),
            new CMAESOptimizer.PopulationSize(population));
    return asked.subList(values.size(), asked.size());
  }

  /** Takes the results of the points that {@link #ask} gave. Only their order matters. */
  public <T> void tell(List<T> results, Comparator<? super T> bestFirst) {
    List<Integer> order =
        IntStream.range(0, population)
            .boxed()
            .sorted(Comparator.comparing(results::get, bestFirst))
            .toList();
    // The values fall from one generation to the next, or the optimizer would see a stall.
    int offset = values.size() + population;
    for (int i = 0; i < population; i++) {
      values.add((double) order.indexOf(i) - offset);
    }
  }
}
