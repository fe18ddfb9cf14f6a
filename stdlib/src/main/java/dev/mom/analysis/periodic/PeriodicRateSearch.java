package dev.mom.analysis.periodic;

import dev.mom.analysis.gain.WorstCurvature.Slowest;
import dev.mom.analysis.linear.PeriodicForm;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/**
 * Finds the curvature between mu and L at which a periodic tuning is slowest. A grid alone would
 * miss the narrow bands in which a schedule resonates with the momentum, so the search ends only
 * when it has shown that no curvature is slower.
 *
 * <p>With the curvature written as mu + (L - mu) sin(angle / 2)^2, each of {@link
 * FloquetMultipliers#guards} is a trigonometric polynomial. Bernstein's inequality bounds its
 * second derivative, and so how far it can sag between two samples. A stretch is halved until no
 * guard can sag to 0 in it.
 */
public final class PeriodicRateSearch {
  /** The relative accuracy of the rate's logarithm. */
  private static final double TOLERANCE = 1e-10;

  /** A level must clear the rounding of the multipliers, and of the guards' products. */
  private static final double ROUNDING = 1e-14;

  private static final int SAMPLES_PER_DEGREE = 4;

  /** Between that many samples, a trigonometric polynomial grows by at most this factor. */
  private static final double BETWEEN_SAMPLES = 1 / Math.cos(Math.PI / 2 / SAMPLES_PER_DEGREE);

  /** A peak that is as high as the highest takes about 40, and there is one for each degree. */
  private static final int MOST_SAMPLES = 400_000;

  private record Sample(double angle, double curvature, FloquetMultipliers multipliers) {}

  private record Stretch(Sample from, Sample to) {}

  private final PeriodicForm form;
  private final double mu;
  private final double smoothness;
  private final Budget budget;
  private final List<Sample> grid = new ArrayList<>();

  /** A bound on the guards' degrees. */
  private final int degree;

  private Sample slowest;
  private int samples;

  /** Bounds on the guards' second derivatives, at the level for which they were last found. */
  private final double[] bends = new double[3];

  private double levelOfBends = Double.NaN;

  public static Slowest slowest(PeriodicForm form, double mu, double smoothness, Budget budget) {
    Sample found = new PeriodicRateSearch(form, mu, smoothness, budget).search();
    return new Slowest(found.curvature(), found.multipliers().perStep());
  }

  private PeriodicRateSearch(PeriodicForm form, double mu, double smoothness, Budget budget) {
    this.form = form;
    this.mu = mu;
    this.smoothness = smoothness;
    this.budget = budget;
    slowest = new Sample(0, mu, FloquetMultipliers.of(form, mu));
    degree = form.gradients() * Math.max(1, slowest.multipliers().roots().size() - 1);
  }

  private Sample search() {
    Queue<Stretch> open = new ArrayDeque<>();
    grid.add(slowest);
    int count = SAMPLES_PER_DEGREE * degree;
    for (int i = 1; i <= count; i++) {
      grid.add(sample(Math.PI * ((double) i / count)));
      open.add(new Stretch(grid.get(i - 1), grid.get(i)));
    }
    // Multipliers that are 0 at so many curvatures are 0 at all of them.
    while (!open.isEmpty() && Double.isFinite(slowest.multipliers().growth())) {
      Stretch stretch = open.remove();
      double angle = (stretch.from().angle() + stretch.to().angle()) / 2;
      double curvature = curvatureAt(angle);
      if (curvature > stretch.from().curvature()
          && curvature < stretch.to().curvature()
          && !isCleared(stretch)) {
        Sample middle = sample(angle);
        open.add(new Stretch(stretch.from(), middle));
        open.add(new Stretch(middle, stretch.to()));
      }
    }
    return slowest;
  }

  private double curvatureAt(double angle) {
    double sine = Math.sin(angle / 2);
    return sine == 1 ? smoothness : mu + (smoothness - mu) * sine * sine;
  }

  private Sample sample(double angle) {
    budget.poll();
    if (++samples > MOST_SAMPLES) {
      throw new Refusal(
          "the worst curvature between mu and L could not be found for this periodic tuning",
          "analyze it on `quadratic(eigenvalues:)`");
    }
    double curvature = curvatureAt(angle);
    Sample sample = new Sample(angle, curvature, FloquetMultipliers.of(form, curvature));
    if (sample.multipliers().growth() > slowest.multipliers().growth()) {
      slowest = sample;
    }
    return sample;
  }

  private boolean isCleared(Stretch stretch) {
    double growth = slowest.multipliers().growth();
    double level = growth + TOLERANCE * Math.abs(growth) + ROUNDING;
    if (level != levelOfBends) {
      findBends(level);
    }
    double width = stretch.to().angle() - stretch.from().angle();
    double[] from = stretch.from().multipliers().guards(level);
    double[] to = stretch.to().multipliers().guards(level);
    for (int i = 0; i < bends.length; i++) {
      if (!(Math.min(from[i], to[i]) > bends[i] * width * width / 8)) {
        return false;
      }
    }
    return true;
  }

  /** A constant does not bend, so a guard's size is taken from the middle of its range. */
  private void findBends(double level) {
    budget.poll();
    List<double[]> guards = grid.stream().map(at -> at.multipliers().guards(level)).toList();
    Arrays.setAll(
        bends,
        i -> {
          var range = guards.stream().mapToDouble(guard -> guard[i]).summaryStatistics();
          return BETWEEN_SAMPLES * degree * degree * (range.getMax() - range.getMin()) / 2;
        });
    levelOfBends = level;
  }
}
