package dev.mom.analysis;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Repetition;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.problem.Point;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Quadratics;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * When an iterate has grown enough to have diverged, and whether that happens on a quadratic before
 * a schedule settles. Runs and analyses share the rule, so that they agree.
 */
public final class Divergence {
  /** The iterates x[0] to this one show the scale of the problem, of the step and of the noise. */
  public static final int STEPS_THAT_SET_THE_SCALE = 2;

  /** Stable tunings overshoot by about sqrt(kappa), and noise adds about sqrt(steps). */
  private static final double GROWTH = 1e12;

  /** Under a steady push, momentum carries x up to k^2 / 2 first steps far. This leaves room. */
  private static final double GROWTH_PER_SQUARED_STEP = 100;

  /** After this many equal steps the error grows or shrinks steadily, so only the last matters. */
  private static final int EQUAL_STEPS_WATCHED = 1024;

  /** A run's rounding keeps about this much error on each mode, for a later step size to grow. */
  private static final double ROUNDING = 0x1p-53;

  /** Growth by 1e12 takes many steps, and spreads over a band of curvatures that these meet. */
  private static final int CURVATURES_TRIED = 64;

  private final Spectrum spectrum;
  private final double leastError;

  /** Whether each entry of x holds several modes, so that one's rounding reaches the others. */
  private final boolean mixesModes;

  /** The modes whose error has been lost in rounding. */
  private final BitSet onlyRounding = new BitSet();

  /** For each mode, the state that a start with an error of 1 has led to. */
  private final double[][] states;

  private final double[][] firstStates;
  private final double[] scales;

  /** How many times the scale of its first iterates an iterate may be at a step. */
  public static double allowedGrowth(long step) {
    return Math.max(GROWTH, GROWTH_PER_SQUARED_STEP * step * step);
  }

  /**
   * Whether the error on some mode outgrows that with no noise, before a schedule settles or within
   * its period.
   */
  static boolean onTheWay(LinearForm form, Quadratic problem, Budget budget) {
    return varies(form, budget)
        && new Divergence(form.first(), problem, !problem.isDiagonal(), budget)
            .curvature(form, budget)
            .isPresent();
  }

  /** A curvature from mu to L at which that happens, among Chebyshev's points of the interval. */
  static OptionalDouble between(LinearForm form, double mu, double smoothness, Budget budget) {
    if (!varies(form, budget)) {
      return OptionalDouble.empty();
    }
    double[] curvatures = new double[CURVATURES_TRIED];
    double angle = Math.PI / (CURVATURES_TRIED - 1);
    Arrays.setAll(curvatures, i -> mu + (smoothness - mu) * (1 - Math.cos(i * angle)) / 2);
    // The minimizer is off 0, so that rounding counts, as it does on most quadratics.
    Quadratic problem = Quadratics.diagonal(curvatures, Point.ONES, Point.ONES, budget);
    return new Divergence(form.first(), problem, true, budget).curvature(form, budget);
  }

  private static Optional<Repetition> repetition(LinearForm form, Budget budget) {
    return form.repetition(budget).filter(repetition -> repetition.period() > 1);
  }

  private static boolean varies(LinearForm form, Budget budget) {
    return repetition(form, budget).isPresent()
        || form.constantFrom(budget) > STEPS_THAT_SET_THE_SCALE;
  }

  private Divergence(Step first, Quadratic problem, boolean mixesModes, Budget budget) {
    this.mixesModes = mixesModes;
    spectrum = problem.spectrum(budget);
    leastError = shrinksWithoutRounding(problem, budget) ? 0 : ROUNDING;
    budget.reserve((16L * first.states() + 64) * spectrum.size());
    firstStates = new double[spectrum.size()][];
    states = new double[spectrum.size()][];
    scales = new double[spectrum.size()];
    Arrays.fill(scales, 1);
    for (int mode = 0; mode < states.length; mode++) {
      budget.poll();
      firstStates[mode] = first.onMode(spectrum.eigenvalue(mode)).a().transposed().rounded()[0];
      states[mode] = firstStates[mode].clone();
    }
  }

  /** Only a coordinate that moves on its own, towards 0, keeps all the digits of its error. */
  private static boolean shrinksWithoutRounding(Quadratic problem, Budget budget) {
    return problem.isDiagonal()
        && problem.unknowns() == problem.spectrum(budget).size()
        && problem.minimizer(budget).stream().flatMapToDouble(Arrays::stream).allMatch(x -> x == 0);
  }

  /** The eigenvalue of a mode that diverges, if one does. */
  private OptionalDouble curvature(LinearForm form, Budget budget) {
    Repetition repetition = repetition(form, budget).orElse(null);
    if (repetition == null) {
      return follow(form, Long.MAX_VALUE, budget);
    }
    // Two periods hold each stretch of steps that starts in the first.
    OptionalDouble found = follow(form, repetition.from() + 2L * repetition.period(), budget);
    if (found.isPresent()) {
      return found;
    }
    // Rounding that grows back to the size of the start does so in every period.
    return onlyRounding.stream()
        .filter(mode -> Math.abs(states[mode][0]) > scales[mode])
        .mapToDouble(spectrum::eigenvalue)
        .findFirst();
  }

  private OptionalDouble follow(LinearForm form, long until, Budget budget) {
    for (long k = 0; k < until; ) {
      long end = Math.min(until, form.nextChange(k, budget));
      Step step = form.step(k, budget);
      double[][] matrix = step.joined().rounded();
      int watched = (int) Math.min(end - k, EQUAL_STEPS_WATCHED);
      for (int mode = 0; mode < states.length; mode++) {
        budget.poll();
        for (int i = 1; i <= watched; i++) {
          advance(mode, matrix);
          if (hasDiverged(mode, k + i)) {
            return OptionalDouble.of(spectrum.eigenvalue(mode));
          }
        }
        if (end != Long.MAX_VALUE && end > k + watched) {
          jump(mode, step, end - k - watched);
          if (hasDiverged(mode, end)) {
            return OptionalDouble.of(spectrum.eigenvalue(mode));
          }
        }
      }
      if (mixesModes) {
        double largest =
            Arrays.stream(states).mapToDouble(state -> Math.abs(state[0])).max().orElse(0);
        for (int mode = 0; mode < states.length; mode++) {
          keepAtLeast(mode, ROUNDING * largest);
        }
      }
      k = end;
    }
    return OptionalDouble.empty();
  }

  /** One step in doubles, as a run takes it: first the gradients, then the new state. */
  private void advance(int mode, double[][] matrix) {
    double[] state = states[mode];
    double[] known = Arrays.copyOf(state, matrix.length);
    for (int call = state.length; call < matrix.length; call++) {
      known[call] = spectrum.eigenvalue(mode) * dot(matrix[call], known);
    }
    for (int row = 0; row < state.length; row++) {
      state[row] = dot(matrix[row], known);
    }
  }

  private static double dot(double[] row, double[] column) {
    double sum = 0;
    for (int i = 0; i < row.length; i++) {
      sum += row[i] == 0 || column[i] == 0 ? 0 : row[i] * column[i];
    }
    return sum;
  }

  private void jump(int mode, Step step, long steps) {
    WideMatrix power = step.onMode(spectrum.eigenvalue(mode)).a();
    WideMatrix all = WideMatrix.identity(step.states());
    for (long left = steps; left > 0; left /= 2) {
      all = left % 2 == 1 ? all.times(power) : all;
      power = power.times(power);
    }
    double[] state = states[mode];
    states[mode] = Arrays.stream(all.rounded()).mapToDouble(row -> dot(row, state)).toArray();
  }

  private boolean hasDiverged(int mode, long step) {
    double error = Math.abs(states[mode][0]);
    if (step <= STEPS_THAT_SET_THE_SCALE) {
      scales[mode] = Math.max(scales[mode], error);
    }
    keepAtLeast(mode, leastError);
    return !Double.isFinite(error) || error > allowedGrowth(step) * scales[mode];
  }

  private void keepAtLeast(int mode, double rounding) {
    double[] state = states[mode];
    if (Math.abs(state[0]) < rounding
        && Arrays.stream(state).allMatch(x -> Math.abs(x) < rounding)) {
      Arrays.setAll(state, i -> rounding * firstStates[mode][i]);
      onlyRounding.set(mode);
    }
  }
}
