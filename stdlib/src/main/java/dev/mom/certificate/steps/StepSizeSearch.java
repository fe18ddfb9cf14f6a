package dev.mom.certificate.steps;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.guarantee.BoundEstimate;
import dev.mom.certificate.guarantee.Guarantee;
import dev.mom.certificate.steps.Bfgs.Sample;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Looks for the step sizes whose bound is least. It works on the logarithms of the sizes and of the
 * bound, so that no scale matters. The result is a local minimum, with no proof that none is lower.
 */
public final class StepSizeSearch {
  /** A solve's time grows about with the cube of the steps. Fifty take a minute or so in all. */
  public static final int MOST_STEPS = 50;

  /** The solves of one descent, for each step, up to the number of steps from which they fall. */
  private static final int SOLVES_A_STEP = 12;

  private static final double FULL_EFFORT_STEPS = 7;

  /**
   * The descents from the best starting schedules, and then from around the best result. A last,
   * longer one goes on from the best of all.
   */
  private static final int DESCENTS = 4;

  private static final int RESTARTS = 4;

  /** The standard deviation of the logarithm of each size at a restart. */
  private static final double RESTART_SPREAD = 0.35;

  /** Without an L, sizes are tried from ten to the minus this power up to ten to this power. */
  private static final int DECADES = 12;

  /** The change in a logarithm from which the bound's gradient is taken. */
  private static final double DIFFERENCE = 1e-7;

  private final Function<double[], GuaranteeClaim> claimOf;
  private final int steps;
  private final Budget budget;

  /** Takes what gives the claim about gradient descent with some step sizes. */
  public StepSizeSearch(Function<double[], GuaranteeClaim> claimOf, int steps, Budget budget) {
    if (steps < 1 || steps > MOST_STEPS) {
      throw Refusal.ofArgument("steps", "`steps` must be from 1 to " + MOST_STEPS);
    }
    this.claimOf = claimOf;
    this.steps = steps;
    this.budget = budget;
  }

  /** The power of ten that is the best constant step size, for a class that states no L. */
  public double roughSize() {
    return IntStream.rangeClosed(-DECADES, DECADES)
        .mapToObj(power -> DoubleStream.generate(() -> power * Math.log(10)).limit(steps))
        .map(logarithms -> sample(logarithms.toArray()))
        .min(Comparator.comparingDouble(Sample::value))
        .map(best -> Math.exp(best.point()[0]))
        .orElseThrow();
  }

  /**
   * The ends of the descents as step sizes, with the best first. None if no bound is finite.
   *
   * @param unit a step size of the right order, such as 1 / L
   * @param ratio mu / L, or 0 where that is not known
   */
  public List<double[]> search(double unit, double ratio) {
    Comparator<Sample> lowest = Comparator.comparingDouble(Sample::value);
    List<Sample> starts =
        StartingSchedules.of(steps, ratio).stream()
            .map(sizes -> sample(Arrays.stream(sizes).map(it -> Math.log(unit * it)).toArray()))
            .filter(start -> Double.isFinite(start.value()))
            .sorted(lowest)
            .limit(DESCENTS)
            .toList();
    double effort = Math.min(1, Math.pow(FULL_EFFORT_STEPS / steps, 3));
    int solves = (int) Math.ceil(effort * SOLVES_A_STEP * (steps + 2));
    List<Sample> ends = new ArrayList<>();
    Random random = new Random(0);
    int restarts = effort == 1 ? RESTARTS : 0;
    int rounds = starts.isEmpty() ? 0 : starts.size() + restarts + 1;
    for (int round = 0; round < rounds; round++) {
      boolean isLast = round == rounds - 1;
      Sample start = round < starts.size() ? starts.get(round) : ends.get(0);
      if (round >= starts.size() && !isLast) {
        double[] best = start.point();
        start =
            sample(
                Arrays.stream(best)
                    .map(it -> it + RESTART_SPREAD * random.nextGaussian())
                    .toArray());
      }
      if (Double.isFinite(start.value())) {
        ends.add(new Bfgs(this::sample, isLast ? 2 * solves : solves).minimize(start));
        ends.sort(lowest);
      }
      budget.progress("best_steps", (round + 1.0) / rounds);
    }
    return ends.stream().map(end -> sizes(end.point())).toList();
  }

  private static double[] sizes(double[] logarithms) {
    return Arrays.stream(logarithms).map(Math::exp).toArray();
  }

  private Sample sample(double[] point) {
    double[] sizes = sizes(point);
    Optional<BoundEstimate> estimate =
        Arrays.stream(sizes).allMatch(size -> size > 0 && Double.isFinite(size))
            ? new Guarantee(claimOf.apply(sizes)).estimate(budget).filter(it -> it.bound() > 0)
            : Optional.empty();
    return new Sample(
        point,
        estimate.map(it -> Math.log(it.bound())).orElse(Double.POSITIVE_INFINITY),
        () -> gradient(point, estimate.orElseThrow()));
  }

  /** The multipliers give the gradient with no further solve. */
  private double[] gradient(double[] point, BoundEstimate estimate) {
    double here = estimate.lagrangian(claimOf.apply(sizes(point)));
    double[] gradient = new double[point.length];
    for (int i = 0; i < point.length; i++) {
      double[] nearby = point.clone();
      nearby[i] += DIFFERENCE;
      double change = estimate.lagrangian(claimOf.apply(sizes(nearby))) - here;
      gradient[i] = change / DIFFERENCE / estimate.bound();
    }
    return gradient;
  }
}
