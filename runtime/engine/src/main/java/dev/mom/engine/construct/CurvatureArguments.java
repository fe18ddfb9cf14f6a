package dev.mom.engine.construct;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of mu, L and kappa. NaN stands for what is not, and any two give the third. */
record CurvatureArguments(double mu, double smoothness, double kappa) {
  static final List<String> NAMES = List.of("mu", "L", "kappa");
  static final CurvatureArguments UNKNOWN =
      new CurvatureArguments(Double.NaN, Double.NaN, Double.NaN);
  static final int MU = 0;
  static final int L = 1;

  /** Far above rounding, so that three values that were worked out from each other agree. */
  private static final double AGREEMENT = 1e-9;

  /** The value with this position in {@link #NAMES}. */
  double get(int which) {
    return which == MU ? mu : which == L ? smoothness : kappa;
  }

  boolean has(int which) {
    return !Double.isNaN(get(which));
  }

  boolean isUnknown() {
    return Double.isNaN(mu) && Double.isNaN(smoothness) && Double.isNaN(kappa);
  }

  /** A copy with one of the three set to a caller's argument. Refuses a value out of range. */
  CurvatureArguments with(int which, Object argument) {
    String name = NAMES.get(which);
    if (!(argument instanceof Double x) || !Double.isFinite(x)) {
      throw Refusal.ofArgument(
          name, "`" + name + "` must be a finite number, but is " + Values.brief(argument));
    }
    if (which == MU ? x < 0 : which == L ? x <= 0 : x < 1) {
      String range = which == MU ? "0 or more" : which == L ? "above 0" : "at least 1";
      throw Refusal.ofArgument(
          name, "`" + name + "` must be " + range + ", but is " + Wording.number(x));
    }
    return new CurvatureArguments(
        which == MU ? x : mu, which == L ? x : smoothness, which > L ? x : kappa);
  }

  /**
   * A copy with the unknown values filled in: from the known ones if possible, and otherwise from
   * the problem.
   *
   * @param needsMu whether to ask the problem for mu, which may be costly
   */
  CurvatureArguments completed(
      @Nullable ProblemValue problem, boolean needsMu, boolean needsL, Budget budget) {
    double low = has(MU) ? mu : smoothness / kappa;
    double high = has(L) ? smoothness : mu * kappa;
    if (problem != null && Double.isNaN(high) && (needsL || !Double.isNaN(kappa))) {
      high = problem.problem().smoothness(budget).orElse(Double.NaN);
      low = has(MU) ? mu : high / kappa;
    }
    if (problem != null && Double.isNaN(low) && needsMu) {
      low = problem.problem().strongConvexity(budget).orElse(Double.NaN);
      if (low < 0) {
        throw new Refusal(
            "this tuning needs a convex problem, but the least curvature is "
                + Wording.number(low));
      }
    }
    if (low > high) {
      throw Refusal.ofArgument(
          "mu", "mu is " + Wording.number(low) + ", which is above L = " + Wording.number(high));
    }
    if (Math.abs(high / low - kappa) > AGREEMENT * kappa) {
      throw Refusal.ofArgument(
          "kappa",
          "kappa is " + Wording.number(kappa) + ", but L / mu is " + Wording.number(high / low),
          "give any two of mu, L and kappa");
    }
    return new CurvatureArguments(low, high, Double.isNaN(kappa) ? high / low : kappa);
  }
}
