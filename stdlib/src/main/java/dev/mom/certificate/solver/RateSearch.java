package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.ConeLayout;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.certificate.solver.Inequalities.Goal;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/** Finds the best rate that has a Lyapunov function, by Newton's method on the margin. */
public final class RateSearch {
  private static final double TOLERANCE = 1e-7;

  /** A slow method's rate is found to this share of its distance from 1. */
  private static final double RELATIVE_TOLERANCE = 1e-5;

  /** At a double root, rounding can put the quadratic's rate too high by this share. */
  private static final double FLOOR_ERROR = 1e-5;

  /** Each of Newton's steps gains about as many digits as the margin has. */
  private static final double MARGIN_ACCURACY = 0.02;

  /** Below this margin, entries of very different sizes are brought to one size. */
  private static final double THIN_MARGIN = 1e-4;

  private static final int MOST_TRIALS = 80;

  private final LyapunovProgram system;
  private final double floor;
  private final Budget budget;
  private double[] scale = {};
  private double low;
  private double high;
  private double lastStep;
  private double stepBefore;

  /** Takes the gradients' relative error {@code delta}, which may be 0. */
  public RateSearch(NormalizedMethod plant, int memory, double delta, Budget budget) {
    this(
        new Inequalities(plant, memory, Goal.RATE, delta),
        Math.min(1, plant.quadraticRate()),
        budget);
  }

  /** Takes a rate that some member of the class is known to have, or else 0. */
  public RateSearch(LyapunovProgram system, double quadratic, Budget budget) {
    this.budget = budget;
    this.system = system;
    floor = Math.max(0, quadratic - FLOOR_ERROR * (1 - quadratic));
  }

  /**
   * Searches for the least rate whose candidate {@code check} accepts, and returns what {@code
   * check} gave for it. A check seldom fails, so the first search checks only its last candidate.
   */
  public <T> Optional<T> best(Function<CandidateProof, Optional<T>> check) {
    return search(Optional::of).flatMap(last -> check.apply(last).or(() -> search(check)));
  }

  private <T> Optional<T> search(Function<CandidateProof, Optional<T>> check) {
    low = floor;
    high = 1;
    lastStep = 2;
    stepBefore = 2;
    scale = system.layout().equalizer(system.layout().identity());
    Optional<T> best = Optional.empty();
    double rate = 1;
    for (int trial = 0; trial < MOST_TRIALS && high - low > tolerance(); trial++) {
      double[][] columns = system.columns((1 - rate) * (1 + rate));
      double[][] scaled = new double[columns.length][];
      Arrays.setAll(scaled, i -> ShortVectors.times(scale, columns[i]));
      FeasibilityMargin margin =
          new FeasibilityMargin(system.layout(), scaled, MARGIN_ACCURACY, budget);
      double[] unknowns = margin.weights();
      double square =
          rate * rate + margin.distanceToZero(ShortVectors.times(scale, system.lyapunov(unknowns)));
      boolean holds = margin.value() > 0;
      if (holds && rate < 1) {
        Optional<T> checked = check.apply(system.candidate(rate, 0, unknowns));
        holds = checked.isPresent();
        best = holds ? checked : best;
      }
      high = holds ? rate : high;
      low = holds ? low : rate;
      if (holds && margin.value() < THIN_MARGIN) {
        scale = system.layout().equalizer(termSizes(columns, unknowns));
      }
      rate = next(rate, Math.sqrt(Math.max(0, square)));
    }
    return best;
  }

  /**
   * Some columns, with entries brought to one size by a solution of a program that is like theirs
   * and has a wider margin.
   */
  public static double[][] equalized(
      ConeLayout layout, double[][] columns, double[][] easier, Budget budget) {
    double[] unknowns = new FeasibilityMargin(layout, easier, MARGIN_ACCURACY, budget).weights();
    double[] factors = layout.equalizer(termSizes(easier, unknowns));
    return Arrays.stream(columns)
        .map(column -> ShortVectors.times(factors, column))
        .toArray(double[][]::new);
  }

  /** Rounding in a sum is in proportion to these, so the margin should be too. */
  private static double[] termSizes(double[][] columns, double[] unknowns) {
    double[] sizes = new double[columns[0].length];
    for (int i = 0; i < columns.length; i++) {
      for (int at = 0; at < sizes.length; at++) {
        sizes[at] += Math.abs(unknowns[i] * columns[i][at]);
      }
    }
    return sizes;
  }

  private double tolerance() {
    return Math.max(Math.ulp(1.0), Math.min(TOLERANCE, RELATIVE_TOLERANCE * (1 - low)));
  }

  /** Just above Newton's estimate, or the bracket's middle if that strays or converges slowly. */
  private double next(double rate, double estimate) {
    double room = 0.9 * tolerance();
    boolean bracketed = estimate < high + room && (estimate > low - room || low == floor);
    double next = Math.max(low + room, Math.min(high - room, estimate + room / 2));
    if (!bracketed || Math.abs(next - rate) > stepBefore / 2) {
      next = (low + high) / 2;
    }
    // The entries' sizes vary as powers of the rate. A rate that fell faster than this would outrun
    // their rescaling.
    next = Math.max(next, high / 8);
    stepBefore = lastStep;
    lastStep = Math.abs(next - rate);
    return next;
  }
}
