package dev.mom.analysis.moment;

import dev.mom.analysis.linear.LinearTuning;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import java.util.Arrays;
import org.apache.commons.numbers.core.DD;

/** E f(x[k]) - f* from the problem's start under additive noise, in about log k operations. */
public final class Transient {
  // What the mean of x[k] - x* is made of. The first two are also the first state's columns.
  private static final int START = 0;
  private static final int ONE = 1;
  private static final int BIAS = 2;
  private static final int MINIMIZER = 3;

  /**
   * The map from a state to {@code matrix} state + {@code shift}, plus noise of covariance {@code
   * spread}.
   */
  private record Affine(WideMatrix matrix, WideMatrix shift, WideMatrix spread) {
    Affine then(Affine next) {
      return new Affine(
          next.matrix.times(matrix),
          next.matrix.times(shift).plus(next.shift),
          next.matrix.around(spread).plus(next.spread));
    }
  }

  private final Setting setting;
  private final LinearTuning linear;

  public Transient(Setting setting, LinearTuning linear) {
    this.setting = setting;
    this.linear = linear;
  }

  public double expectedGap(long step, Budget budget) {
    Spectrum spectrum = setting.spectrum();
    ModalNoise noise = setting.noise();
    double[] correlations = noise.correlations();
    double[][] means = new double[spectrum.size()][];
    double gap = 0;
    for (int mode = 0, at = 0; mode < means.length; at += (int) spectrum.count(mode++)) {
      double eigenvalue = spectrum.eigenvalue(mode);
      Affine white = upTo(step, eigenvalue, 0, budget);
      means[mode] = meanShares(white, eigenvalue);
      for (int term = 0; term < correlations.length; term++) {
        double variance = noise.isIsotropic() ? spectrum.count(mode) * noise.variances(0)[term] : 0;
        for (int copy = 0; !noise.isIsotropic() && copy < spectrum.count(mode); copy++) {
          variance += noise.variances(at + copy)[term];
        }
        Affine map =
            correlations[term] == 0 ? white : upTo(step, eigenvalue, correlations[term], budget);
        gap += product(variance, map.spread().rounded(0, 0) / 2);
      }
    }
    gap += gapOfMean(means, budget);
    return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
  }

  /** The shares in E x[k] - x* of the start's error, the number 1, the bias and the minimizer. */
  private double[] meanShares(Affine map, double eigenvalue) {
    DD start = map.matrix().get(0, START);
    DD error = map.shift().get(0, 0);
    double miss = start.subtract(error.multiply(eigenvalue)).subtract(1).doubleValue();
    boolean none =
        !linear.leaks()
            && Math.abs(miss) <= Polynomial.DOUBLE_ROUNDING * (1 + Math.abs(start.hi()));
    return new double[] {
      start.doubleValue(), map.matrix().rounded(0, ONE), error.doubleValue(), none ? 0 : miss
    };
  }

  private double gapOfMean(double[][] means, Budget budget) {
    Quadratic problem = setting.problem();
    Spectrum spectrum = setting.spectrum();
    double gap = 0;
    if (!setting.noise().isBiased()
        && Arrays.stream(means).allMatch(m -> m[ONE] == 0 && m[MINIMIZER] == 0)) {
      double[] distances = problem.startDistances(budget);
      for (int mode = 0; mode < means.length; mode++) {
        double error = product(distances[mode], means[mode][START]);
        gap += spectrum.eigenvalue(mode) * error * error / 2;
      }
      return gap;
    }
    double[] minimizer = setting.minimizer(budget);
    double[] start = problem.toModes(problem.start(), budget);
    double[] ones = setting.ones(budget);
    for (int mode = 0, i = 0; mode < means.length; mode++) {
      double[] shares = means[mode];
      for (long copy = 0; copy < spectrum.count(mode); copy++, i++) {
        double error =
            product(start[i] - minimizer[i], shares[START])
                + product(ones[i], shares[ONE])
                + product(setting.noise().bias(i), shares[BIAS])
                + product(minimizer[i], shares[MINIMIZER]);
        gap += spectrum.eigenvalue(mode) * error * error / 2;
      }
    }
    return gap;
  }

  /** An unstable mode that nothing excites stays at 0, although its response overflows. */
  private static double product(double cause, double response) {
    return cause == 0 ? 0 : cause * response;
  }

  /**
   * The map from the start and the number 1 to the state at a step. The noise's variance is the
   * eigenvalue, which keeps the squares of both x and the gradient in range.
   */
  private Affine upTo(long step, double eigenvalue, double correlation, Budget budget) {
    Affine map = forWhiteNoise(linear.first().onMode(eigenvalue), eigenvalue);
    if (correlation != 0) {
      map = map.then(firstDraw(map.matrix().rows(), linear.step(0).gradients(), eigenvalue));
    }
    long k = 0;
    for (; k < Math.min(step, linear.warmUp()); k++) {
      budget.poll();
      map = map.then(forNoise(linear.step(k).onMode(eigenvalue), eigenvalue, correlation));
    }
    Affine power =
        forNoise(linear.step(linear.warmUp()).onMode(eigenvalue), eigenvalue, correlation);
    for (long left = step - k; left > 0; left /= 2) {
      budget.poll();
      map = left % 2 == 1 ? map.then(power) : map;
      power = power.then(power);
    }
    return map;
  }

  private static Affine forWhiteNoise(Step step, double variance) {
    WideMatrix ones = new WideMatrix(step.gradients(), 1);
    for (int call = 0; call < step.gradients(); call++) {
      ones.set(call, 0, DD.ONE);
    }
    return new Affine(
        step.a(), step.b().times(ones), step.b().times(variance).times(step.b().transposed()));
  }

  /** Appends each call's autoregressive error to the state. */
  private static Affine firstDraw(int states, int calls, double variance) {
    int size = states + calls;
    return new Affine(
        WideMatrix.identity(size).block(0, 0, size, states),
        new WideMatrix(size, 1),
        new WideMatrix(size, size)
            .place(states, states, WideMatrix.identity(calls).times(variance)));
  }

  private static Affine forNoise(Step step, double variance, double correlation) {
    if (correlation == 0) {
      return forWhiteNoise(step, variance);
    }
    int states = step.states();
    Affine draw = firstDraw(states, step.gradients(), 1);
    WideMatrix errors = draw.spread();
    WideMatrix matrix = errors.times(correlation).place(0, 0, step.a()).place(0, states, step.b());
    return new Affine(
        matrix, draw.shift(), errors.times(variance * (1 - correlation) * (1 + correlation)));
  }
}
