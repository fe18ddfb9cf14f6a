package dev.mom.analysis.tail;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;
import org.apache.commons.math3.optim.univariate.UnivariatePointValuePair;

/** Chernoff's bounds on X, from its cumulant function log E exp(t X), which may be infinite. */
public final class Chernoff {
  /** The accuracy of the best t. A minimum is flat, so the bound itself gets twice the digits. */
  private static final double ACCURACY = 1e-8;

  /** The search's stride, in the logarithm of t. */
  private static final double STRIDE = 1.5;

  /** With no noise the best t is infinite, and this far out the bound is exact to rounding. */
  private static final int MOST_STRIDES = 50;

  private static final int MOST_RETREATS = 500;

  private Chernoff() {}

  /** The least level that X passes with probability at most zeta, by this bound. */
  public static double bound(DoubleUnaryOperator cumulant, double typical, double zeta) {
    double surprise = -Math.log(zeta);
    DoubleUnaryOperator bound = t -> (cumulant.applyAsDouble(t) + surprise) / t;
    return typical == 0 ? 0 : bound.applyAsDouble(least(bound, 1 / typical));
  }

  /** The t under whose tilt the level is the mean, or 0 if it is not above the mean. */
  static double tilt(DoubleUnaryOperator cumulant, double level) {
    DoubleUnaryOperator exponent = t -> cumulant.applyAsDouble(t) - t * level;
    double t = level > 0 ? least(exponent, 1 / level) : 0;
    return exponent.applyAsDouble(t) < -ACCURACY ? t : 0;
  }

  /** The largest theta (level - risk(theta)) up to the wall, where the risk's slope is infinite. */
  public static double conjugate(DoubleUnaryOperator risk, double wall, double level) {
    DoubleUnaryOperator loss =
        angle -> {
          double theta = wall * Math.sin(angle) * Math.sin(angle);
          return theta * (risk.applyAsDouble(theta) - level);
        };
    return Math.max(0, -brent(loss, 0, Math.PI / 2, ACCURACY, Double.MIN_NORMAL).getValue());
  }

  /** Where a function of t above 0 is least. It falls, then rises, and may end in infinity. */
  private static double least(DoubleUnaryOperator function, double guess) {
    DoubleUnaryOperator ofLog = x -> function.applyAsDouble(guess * Math.exp(x));
    double at = 0;
    double value = ofLog.applyAsDouble(at);
    for (int i = 0; i < MOST_RETREATS && !Double.isFinite(value); i++) {
      at -= STRIDE;
      value = ofLog.applyAsDouble(at);
    }
    for (double stride : new double[] {STRIDE, -STRIDE}) {
      double next;
      for (int i = 0; i < MOST_STRIDES && (next = ofLog.applyAsDouble(at + stride)) < value; i++) {
        at += stride;
        value = next;
      }
    }
    UnivariatePointValuePair best = brent(ofLog, at - STRIDE, at + STRIDE, Math.ulp(4.0), ACCURACY);
    return guess * Math.exp(best.getPoint());
  }

  private static UnivariatePointValuePair brent(
      DoubleUnaryOperator function, double low, double high, double relative, double absolute) {
    return new BrentOptimizer(relative, absolute)
        .optimize(
            new UnivariateObjectiveFunction(function::applyAsDouble),
            new SearchInterval(low, high),
            GoalType.MINIMIZE,
            MaxEval.unlimited());
  }
}
