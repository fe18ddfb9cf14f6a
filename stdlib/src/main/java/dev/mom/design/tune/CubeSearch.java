package dev.mom.design.tune;

import dev.mom.linalg.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.SobolSequenceGenerator;

/**
 * The search of the unit cube that `tune` and `recommend` share: points spread all over it, and
 * then CMA-ES from the best of them.
 *
 * <p>Commons Math asks for one value at a time, but a generation's trials must run together. So
 * each generation replays the search from its seed with the ranks known so far, and collects the
 * points that it asks for next. That costs little beside the runs, for some dozens of generations.
 */
public final class CubeSearch {
  /** How many trials run together, which is as many as fill the lanes of a kernel. */
  public static final int GENERATION = 8;

  /** The replays take time that grows with the square of the number of generations. */
  private static final int MOST_GENERATIONS = 40;

  private final double[] start;
  private final double[] steps;
  private final int population;
  private final long seed;

  /** For the start and then each point that was asked for: a number that orders its generation. */
  private final List<Double> values = new ArrayList<>(List.of(0.0));

  /**
   * Prepares about so many trials around a start, with the deviation {@code steps[i]} on side i.
   */
  public CubeSearch(double[] start, double[] steps, double trials, long seed) {
    this.start = start.clone();
    this.steps = steps.clone();
    this.seed = seed;
    population = GENERATION * (int) Math.max(1, Math.ceil(trials / GENERATION / MOST_GENERATIONS));
  }

  /** Points all over the cube: its low corner, its centre, and then ever closer together. */
  public static Stream<double[]> spread(int sides) {
    return Stream.generate(new SobolSequenceGenerator(sides)::nextVector);
  }

  /**
   * Makes the next generation of trials.
   *
   * @param attempt gives each point's result. The search must end if it leaves some out
   * @return the results, best first, or none once the search has converged
   */
  public <T> List<T> next(
      Function<List<double[]>, List<T>> attempt, Comparator<? super T> bestFirst) {
    List<double[]> points = ask();
    List<T> results = points.isEmpty() ? List.of() : attempt.apply(points);
    List<Integer> order =
        IntStream.range(0, results.size())
            .boxed()
            .sorted(Comparator.comparing(results::get, bestFirst))
            .toList();
    // The values fall from one generation to the next, or the optimizer would see a stall.
    int offset = values.size() + population;
    for (int i = 0; i < order.size(); i++) {
      values.add((double) order.indexOf(i) - offset);
    }
    return order.stream().map(results::get).toList();
  }

  private List<double[]> ask() {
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
            new CMAESOptimizer.Sigma(steps),
            new CMAESOptimizer.PopulationSize(population));
    return asked.subList(values.size(), asked.size());
  }
}
