package dev.mom.analysis.gain;

import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.Root;
import dev.mom.problem.ErrorMeasure;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import org.apache.commons.numbers.core.DD;
import org.jspecify.annotations.Nullable;

/**
 * Finds the curvatures between mu and L at which a tuning's rate and gain are worst. Nothing rests
 * on a grid: a search ends only when it has shown that no curvature passes the worst value so far.
 *
 * <p>With one gradient a step, the characteristic polynomial is linear in the curvature, and the
 * places where a level is crossed are the roots of a polynomial. The middle of each stretch between
 * them gives the next level, as in Boyd and Balakrishnan's method for the H-infinity norm. With
 * several gradients, or for the gain of another measure than f - f*, the interval is halved until
 * each piece is cleared by its {@link Bernstein} coefficients.
 */
public final class WorstCurvature {
  /** A curvature, and the slowest characteristic root there. */
  public record Slowest(double curvature, Root root) {}

  /** The relative accuracy of 1 - rate and of the gain: finer than a design's constraints. */
  private static final double TOLERANCE = 1e-10;

  /**
   * A level must clear the rounding of a root's modulus, which is a few units in the last place.
   */
  private static final double ROOT_ROUNDING = 4 * Polynomial.DOUBLE_ROUNDING;

  /** A crossing this far outside a segment, as a share of it, may be inside but for rounding. */
  private static final double END_ROUNDING = 1e-12;

  /** Some seconds of work. A few dozen pieces suffice unless a mode is all but undamped. */
  private static final int MOST_PIECES = 200_000;

  private final ModeResponse dynamics;
  private final ErrorMeasure measure;
  private final double mu;
  private final double smoothness;
  private final Budget budget;
  private final TransferFunctions alone;
  private final int order;

  private double margin;
  private @Nullable Slowest slowest;
  private Peak highest = new Peak(0, 0, 0);

  public WorstCurvature(
      ModeResponse dynamics, ErrorMeasure measure, double mu, double smoothness, Budget budget) {
    this.measure = measure;
    this.dynamics = dynamics;
    this.mu = mu;
    this.smoothness = smoothness;
    this.budget = budget;
    alone = dynamics.transfer(0);
    order = alone.denominator().degree();
  }

  /**
   * The slowest mode, or empty if none is slower than those that are known.
   *
   * @param knownMargin the least 1 - rate of some curvatures that include mu and L
   */
  public Optional<Slowest> slowest(double knownMargin) {
    margin = knownMargin;
    if (alone.inputs() > 1) {
      halve(
          new Bernstein(alone.inputs(), mu, smoothness, at -> List.of(characteristic(at))),
          this::hasNoSlowerRoot,
          this::tryRoot);
      return Optional.ofNullable(slowest);
    }
    Polynomial low = characteristic(mu);
    Polynomial high = characteristic(smoothness);
    double before;
    do {
      before = margin;
      double[] shares = crossings(onLevel(low), onLevel(high));
      double from = mu;
      for (int i = 0; shares.length > 0 && i <= shares.length; i++) {
        double to = i == shares.length ? smoothness : mu + shares[i] * (smoothness - mu);
        if (to > from) {
          tryRoot(from + (to - from) / 2);
        }
        from = to;
      }
    } while (margin < before - slack(before));
    return Optional.ofNullable(slowest);
  }

  private Polynomial characteristic(double curvature) {
    return dynamics.transfer(curvature).denominator();
  }

  private void tryRoot(double curvature) {
    budget.poll();
    Root root = dynamics.slowest(curvature);
    if (root.margin() < margin - slack(margin) / 2) {
      margin = root.margin();
      slowest = new Slowest(curvature, root);
    }
  }

  /** How far the level lies above a rate. The level of a stable tuning stays below 1. */
  private static double slack(double margin) {
    double slack = TOLERANCE * Math.abs(margin) + ROOT_ROUNDING;
    return margin > 0 ? Math.min(slack, margin / 2) : slack;
  }

  /** Maps the circle whose radius is the level to the imaginary axis. */
  private Polynomial onLevel(Polynomial characteristic) {
    DD inverse = DD.ofDifference(1, margin - slack(margin)).reciprocal();
    DD[] scaled = new DD[order + 1];
    DD factor = DD.ONE;
    for (int power = order; power >= 0; power--) {
      scaled[power] = characteristic.get(power).multiply(factor);
      factor = factor.multiply(inverse);
    }
    return new Polynomial(scaled).bilinear(order);
  }

  /**
   * The shares s from 0 to 1, rising, at which (1 - s) p + s q has a root on the imaginary axis.
   */
  private double[] crossings(Polynomial p, Polynomial q) {
    Polynomial pReal = p.realOnAxis();
    Polynomial pImaginary = p.imaginaryOnAxis();
    Polynomial qReal = q.realOnAxis();
    Polynomial qImaginary = q.imaginaryOnAxis();
    // There p / q is real, as it always is at 0 and at infinity.
    double[] squares = pImaginary.times(qReal).minus(pReal.times(qImaginary)).positiveCrossings();
    double[] shares = new double[squares.length + 2];
    shares[0] = share(p.get(0).hi(), 0, q.get(0).hi(), 0);
    shares[1] = share(p.get(order).hi(), 0, q.get(order).hi(), 0);
    for (int i = 0; i < squares.length; i++) {
      double t = squares[i];
      double w = Math.sqrt(t);
      shares[i + 2] =
          share(
              pReal.at(t).hi(),
              w * pImaginary.at(t).hi(),
              qReal.at(t).hi(),
              w * qImaginary.at(t).hi());
    }
    int count = 0;
    for (double share : shares) {
      if (share >= -END_ROUNDING && share <= 1 + END_ROUNDING) {
        shares[count++] = Math.max(0, Math.min(share, 1));
      }
    }
    Arrays.sort(shares, 0, count);
    return Arrays.copyOf(shares, count);
  }

  /** Where the line from one complex number to another is nearest to 0, as a share of the way. */
  private static double share(double fromRe, double fromIm, double toRe, double toIm) {
    double re = fromRe - toRe;
    double im = fromIm - toIm;
    return (fromRe * re + fromIm * im) / (re * re + im * im);
  }

  /** By the edge theorem, a polytope of polynomials keeps within a circle if its edges do. */
  private boolean hasNoSlowerRoot(Bernstein piece) {
    List<Polynomial> corners = new ArrayList<>();
    for (Polynomial coefficient : piece.coefficients(0)) {
      budget.poll();
      Polynomial corner = onLevel(coefficient);
      for (Polynomial other : corners) {
        if (Arrays.stream(crossings(other, corner)).anyMatch(share -> share > 0 && share < 1)) {
          return false;
        }
      }
      corners.add(corner);
    }
    return true;
  }

  /**
   * The highest gain of a tuning that is stable on the whole interval.
   *
   * @param known the highest gain of some curvatures that include mu and L
   */
  public Peak peak(Peak known) {
    highest = known;
    if (alone.inputs() > 1 || measure != ErrorMeasure.GAP) {
      halve(
          new Bernstein(2 * alone.inputs(), mu, smoothness, this::gainAsFraction),
          this::hasNoHigherGain,
          this::tryPeak);
      return highest;
    }
    // With c = curvature / L, the gain is c |x|^2 / (2 L |d - c y|^2). At each frequency it is
    // highest at c = |d| / |y|, where it is |x|^2 / (4 L (|d| |y| - Re(d conj y))).
    Polynomial d = alone.denominator().bilinear(order);
    Polynomial y = alone.numerator(1, 0).times(smoothness).bilinear(order);
    Polynomial x = alone.numerator(TransferFunctions.ITERATE, 0).times(smoothness).bilinear(order);
    Polynomial product = d.timesConjugate(y);
    Polynomial imaginary = product.imaginaryOnAxis();
    Polynomial imaginarySquared = imaginary.times(imaginary).shifted(1);
    double level;
    do {
      level = highest.height() * (1 + TOLERANCE);
      Polynomial scaled = x.squaredOnAxis().times(1 / (4 * level * smoothness));
      Polynomial excess =
          scaled.times(scaled.plus(product.realOnAxis().times(2))).minus(imaginarySquared);
      for (double t : pointsBetween(excess.positiveCrossings())) {
        if (excess.scaledAt(t).hi() > 0) {
          double ratio = d.squaredOnAxis().scaledAt(t).hi() / y.squaredOnAxis().scaledAt(t).hi();
          tryPeak(smoothness * Math.sqrt(ratio));
        }
      }
    } while (highest.height() > level);
    return highest;
  }

  /** 0, infinity, and a point in each stretch into which some positive numbers cut the axis. */
  private static double[] pointsBetween(double[] cuts) {
    double[] points = new double[cuts.length + 3];
    points[0] = cuts.length == 0 ? 1 : cuts[0] / 2;
    for (int i = 1; i <= cuts.length; i++) {
      points[i] = i == cuts.length ? 2 * cuts[i - 1] : Math.sqrt(cuts[i - 1]) * Math.sqrt(cuts[i]);
    }
    points[cuts.length + 1] = Double.POSITIVE_INFINITY;
    return points;
  }

  private void tryPeak(double curvature) {
    budget.poll();
    if (curvature > mu && curvature < smoothness) {
      highest = highest.orHigher(dynamics.gain(curvature, measure).peak());
    }
  }

  /**
   * The numerator and denominator of the gain with L scaled to 1, as polynomials in tan(omega /
   * 2)^2.
   */
  private List<Polynomial> gainAsFraction(double curvature) {
    TransferFunctions transfer = dynamics.transfer(curvature);
    Polynomial sum = Polynomial.ZERO;
    for (int input = 0; input < transfer.inputs(); input++) {
      Polynomial x = transfer.numerator(TransferFunctions.ITERATE, input).times(smoothness);
      sum = sum.plus(x.bilinear(order).squaredOnAxis());
    }
    return List.of(
        sum.times(DD.fromQuotient(curvature, smoothness).pow(measure.powerOfCurvature)).times(0.5),
        transfer.denominator().bilinear(order).squaredOnAxis());
  }

  private boolean hasNoHigherGain(Bernstein piece) {
    double level = highest.height() * (1 + TOLERANCE) * smoothness / measure.perGap(smoothness);
    Polynomial[] numerators = piece.coefficients(0);
    Polynomial[] denominators = piece.coefficients(1);
    for (int i = 0; i < numerators.length; i++) {
      Polynomial room = denominators[i].times(level).minus(numerators[i]);
      if (!(room.get(0).hi() > 0) || room.positiveCrossings().length > 0) {
        return false;
      }
    }
    return true;
  }

  /** Tries the middle of each piece that is not cleared, and goes on with its halves. */
  private void halve(Bernstein whole, Predicate<Bernstein> isCleared, DoubleConsumer tryAt) {
    Queue<Bernstein> pieces = new ArrayDeque<>(List.of(whole));
    for (int count = 0; !pieces.isEmpty(); count++) {
      if (count > MOST_PIECES) {
        throw new Refusal(
            "this tuning is too lightly damped to find its worst curvature between mu and L",
            "analyze it on `quadratic(eigenvalues:)`");
      }
      Bernstein piece = pieces.remove();
      if (piece.hasMiddle() && !isCleared.test(piece)) {
        tryAt.accept(piece.middle());
        pieces.addAll(piece.halves());
      }
    }
  }
}
