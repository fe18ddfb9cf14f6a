package dev.mom.analysis.moment;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Repetition;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.core.DD;
import org.jspecify.annotations.Nullable;

/**
 * E f(x[k]) - f* from the problem's start under additive noise. n equal steps or periods cost log
 * n.
 */
public final class AdditiveMoments {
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
    /** The map that leaves this one's result as it is. */
    Affine identityAfter() {
      int size = matrix.rows();
      return new Affine(
          WideMatrix.identity(size), new WideMatrix(size, 1), new WideMatrix(size, size));
    }

    Affine then(Affine next) {
      return new Affine(
          next.matrix.times(matrix),
          next.matrix.times(shift).plus(next.shift),
          next.matrix.around(spread).plus(next.spread));
    }

    /** This map, and then another many times over, by repeated squaring. */
    Affine then(Affine next, long times) {
      Affine map = this;
      Affine power = next;
      for (long left = times; left > 0; left /= 2) {
        map = left % 2 == 1 ? map.then(power) : map;
        power = left > 1 ? power.then(power) : power;
      }
      return map;
    }
  }

  /** The modes go through the steps this many at a time, which bounds the memory. */
  private static final int MODES_AT_ONCE = 4096;

  /**
   * Some modes at one step.
   *
   * @param maps for each mode and each correlation, the map from the start and the number 1
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Progress(int firstMode, long step, Affine[][] maps) {}

  private final ModalProblem setting;
  private final LinearForm linear;

  /** The distinct correlations of the noise's terms, after 0, whose map also gives the mean. */
  private final List<Double> correlations;

  /** The latest call's work, which a later step goes on from. */
  private volatile @Nullable Progress latest;

  /** Takes a form without a penalty. */
  public AdditiveMoments(ModalProblem setting, LinearForm linear) {
    this.setting = setting;
    this.linear = linear;
    correlations =
        DoubleStream.concat(DoubleStream.of(0), Arrays.stream(setting.noise().correlations()))
            .distinct()
            .boxed()
            .toList();
  }

  public double expectedGap(long step, Budget budget) {
    return expectedGap(step, true, budget);
  }

  /** The expected gap, less that of the mean iterate. */
  public double spread(long step, Budget budget) {
    return expectedGap(step, false, budget);
  }

  private double expectedGap(long step, boolean withMean, Budget budget) {
    Spectrum spectrum = setting.spectrum();
    ModalNoise noise = setting.noise();
    double[] ofTerms = noise.correlations();
    boolean leaks = step > 0 && SettledForm.leaksAt(linear, Math.min(step - 1, 1), budget);
    double[][] means = new double[spectrum.size()][];
    Affine[][] maps = {};
    double gap = 0;
    for (int mode = 0, at = 0; mode < means.length; at += (int) spectrum.count(mode++)) {
      maps = mode % MODES_AT_ONCE == 0 ? mapsUpTo(step, mode, budget) : maps;
      Affine[] ofMode = maps[mode % MODES_AT_ONCE];
      means[mode] = meanShares(ofMode[0], spectrum.eigenvalue(mode), leaks);
      for (int term = 0; term < ofTerms.length; term++) {
        double variance = noise.isIsotropic() ? spectrum.count(mode) * noise.variances(0)[term] : 0;
        for (int copy = 0; !noise.isIsotropic() && copy < spectrum.count(mode); copy++) {
          variance += noise.variances(at + copy)[term];
        }
        Affine map = ofMode[correlations.indexOf(ofTerms[term])];
        double weight = setting.measure().perGap(spectrum.eigenvalue(mode));
        gap += product(weight * variance, map.spread().rounded(0, 0) / 2);
      }
    }
    gap += withMean ? gapOfMean(means, budget) : 0;
    return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
  }

  /** The shares in E x[k] - x* of the start's error, the number 1, the bias and the minimizer. */
  private double[] meanShares(Affine map, double eigenvalue, boolean leaks) {
    DD start = map.matrix().get(0, START);
    DD error = map.shift().get(0, 0);
    double miss = start.subtract(error.multiply(eigenvalue)).subtract(1).doubleValue();
    boolean none =
        !leaks && Math.abs(miss) <= Polynomial.DOUBLE_ROUNDING * (1 + Math.abs(start.hi()));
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
        gap += setting.measureOf(error, spectrum.eigenvalue(mode));
      }
      return gap;
    }
    IntFunction<ModalProblem.Inputs> inputs = setting.inputs(budget);
    for (int mode = 0, i = 0; mode < means.length; mode++) {
      double[] shares = means[mode];
      for (long copy = 0; copy < spectrum.count(mode); copy++, i++) {
        ModalProblem.Inputs given = inputs.apply(i);
        double error =
            product(given.error(), shares[START])
                + product(given.one(), shares[ONE])
                + product(given.bias(), shares[BIAS])
                + product(given.minimizer(), shares[MINIMIZER]);
        gap += setting.measureOf(error, spectrum.eigenvalue(mode));
      }
    }
    return gap;
  }

  /** An unstable mode that nothing excites stays at 0, although its response overflows. */
  private static double product(double cause, double response) {
    return cause == 0 ? 0 : cause * response;
  }

  /**
   * The maps of the modes from one on. The noise's variance is taken to be the eigenvalue, which
   * keeps the squares of both x and the gradient in range.
   */
  private Affine[][] mapsUpTo(long step, int firstMode, Budget budget) {
    Progress known = latest;
    if (known == null || known.firstMode() != firstMode || known.step() > step) {
      known = atStart(firstMode, budget);
    }
    Affine[][] maps = Arrays.stream(known.maps()).map(Affine[]::clone).toArray(Affine[][]::new);
    long k = known.step();
    Repetition repeats = linear.repetition(budget).filter(it -> it.period() > 1).orElse(null);
    if (repeats != null && step - Math.max(k, repeats.from()) > repeats.period()) {
      long from = Math.max(k, repeats.from());
      long periods = (step - from) / repeats.period();
      advance(maps, firstMode, k, from, budget);
      repeat(maps, firstMode, repeats.earliest(from), repeats.period(), periods, budget);
      k = from + periods * repeats.period();
    }
    long same = repeats == null ? k : repeats.earliest(k);
    advance(maps, firstMode, same, same + step - k, budget);
    latest = new Progress(firstMode, step, maps);
    return maps;
  }

  /** Appends the steps from one number to just before another. */
  private void advance(Affine[][] maps, int firstMode, long from, long to, Budget budget) {
    for (long k = from; k < to; ) {
      Step open = linear.step(k, budget);
      long end = k + 1 == to ? to : Math.min(to, linear.nextChange(k, budget));
      for (int i = 0; i < maps.length; i++) {
        budget.poll();
        double eigenvalue = setting.spectrum().eigenvalue(firstMode + i);
        Step closed = open.onMode(eigenvalue);
        for (int j = 0; j < maps[i].length; j++) {
          maps[i][j] = maps[i][j].then(forNoise(closed, eigenvalue, correlations.get(j)), end - k);
        }
      }
      k = end;
    }
  }

  /** Appends the period that starts at a step, many times over. */
  private void repeat(
      Affine[][] maps, int firstMode, long from, int period, long times, Budget budget) {
    Affine[][] once =
        Arrays.stream(maps)
            .map(row -> Arrays.stream(row).map(Affine::identityAfter).toArray(Affine[]::new))
            .toArray(Affine[][]::new);
    advance(once, firstMode, from, from + period, budget);
    for (int i = 0; i < maps.length; i++) {
      budget.poll();
      for (int j = 0; j < maps[i].length; j++) {
        maps[i][j] = maps[i][j].then(once[i][j], times);
      }
    }
  }

  private Progress atStart(int firstMode, Budget budget) {
    Step first = linear.first();
    int modes = Math.min(MODES_AT_ONCE, setting.spectrum().size() - firstMode);
    budget.reserve(128L * modes * correlations.size() * first.states() * first.states());
    Affine[][] maps = new Affine[modes][correlations.size()];
    for (int i = 0; i < modes; i++) {
      budget.poll();
      double eigenvalue = setting.spectrum().eigenvalue(firstMode + i);
      Affine white = forWhiteNoise(first.onMode(eigenvalue), eigenvalue);
      Arrays.setAll(
          maps[i],
          j ->
              j == 0
                  ? white
                  : white.then(firstDraw(first.states(), linear.oracles().size(), eigenvalue)));
    }
    return new Progress(firstMode, 0, maps);
  }

  private static Affine forWhiteNoise(Step step, double variance) {
    return new Affine(
        step.a(), step.sharedInput(), step.b().times(variance).times(step.b().transposed()));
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
