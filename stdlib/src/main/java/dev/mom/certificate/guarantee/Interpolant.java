package dev.mom.certificate.guarantee;

import static dev.mom.certificate.sdp.ShortVectors.add;
import static dev.mom.certificate.sdp.ShortVectors.combination;
import static dev.mom.certificate.sdp.ShortVectors.dot;
import static dev.mom.certificate.sdp.ShortVectors.times;

import dev.mom.certificate.exact.FunctionClass;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A member of one of the library's classes that passes through some samples. It is a member however
 * inexact they are. Each kind is mu |x|^2 / 2 plus a convex part, which the subclasses give.
 */
abstract class Interpolant {
  /** A point, with the gradient and the value there. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Sample(double[] x, double[] g, double f) {
    Sample lessCurvature(double mu) {
      return new Sample(x, add(g.clone(), -mu, x), f - mu * dot(x, x) / 2);
    }
  }

  private final double mu;
  final SimplexMinimum hull;

  private Interpolant(
      double mu,
      List<Sample> samples,
      Function<Sample, double[]> point,
      ToDoubleFunction<Sample> cost) {
    this.mu = mu;
    List<Sample> convex = samples.stream().map(each -> each.lessCurvature(mu)).toList();
    hull =
        new SimplexMinimum(
            convex.stream().map(point).toArray(double[][]::new),
            convex.stream().mapToDouble(cost).toArray());
  }

  /** Takes a class whose name and parameters are the library's. Empty if it has no known member. */
  static Optional<Interpolant> of(FunctionClass members, List<Sample> samples) {
    double mu = members.parameters().getOrDefault("mu", 0.0);
    return switch (members.name()) {
      case "smooth" ->
          Optional.of(
              new Smooth(mu, Objects.requireNonNull(members.parameters().get("L")), samples));
      case "convex" -> Optional.of(new MaxAffine(mu, samples));
      case "convex_set" -> Optional.of(new Polytope(samples));
      default -> Optional.empty();
    };
  }

  /** Whether a class of the library has curvatures from its mu to its L. */
  static boolean hasCurvatures(FunctionClass members) {
    return List.of("smooth", "quadratics").contains(members.name())
        && members.parameters().keySet().equals(Set.of("mu", "L"));
  }

  static Interpolant parabola(double curvature) {
    return new Smooth(curvature, curvature, List.of(new Sample(new double[1], new double[1], 0)));
  }

  /** The convex part's value and gradient. */
  abstract Sample convexAt(double[] x);

  abstract double[] convexProx(double[] point, double step);

  final Sample at(double[] x) {
    return convexAt(x).lessCurvature(-mu);
  }

  final double[] prox(double[] point, double step) {
    return convexProx(times(1 / (1 + step * mu), point), step / (1 + step * mu));
  }

  /** The largest smooth convex function through the samples: the hull of a parabola at each. */
  private static final class Smooth extends Interpolant {
    private final double curvature;

    Smooth(double mu, double smoothness, List<Sample> samples) {
      super(
          mu,
          samples,
          each -> mu == smoothness ? each.x : add(each.x.clone(), -1 / (smoothness - mu), each.g),
          each -> mu == smoothness ? 0 : each.f - dot(each.g, each.g) / (2 * (smoothness - mu)));
      curvature = smoothness - mu;
    }

    @Override
    Sample convexAt(double[] x) {
      return envelope(x, curvature);
    }

    private Sample envelope(double[] x, double bend) {
      if (bend == 0) {
        return new Sample(x, new double[x.length], 0);
      }
      double[] weights = hull.weights(x, 1 / bend);
      double[] away = add(x.clone(), -1, combination(hull.points(), weights));
      return new Sample(
          x, times(bend, away), bend * dot(away, away) / 2 + dot(weights, hull.costs()));
    }

    @Override
    double[] convexProx(double[] point, double step) {
      return add(point.clone(), -step, envelope(point, curvature / (1 + step * curvature)).g);
    }
  }

  /** The largest of the samples' tangents. */
  private static final class MaxAffine extends Interpolant {
    MaxAffine(double mu, List<Sample> samples) {
      super(mu, samples, Sample::g, each -> dot(each.g, each.x) - each.f);
    }

    @Override
    Sample convexAt(double[] x) {
      return IntStream.range(0, hull.costs().length)
          .mapToObj(
              i -> new Sample(x, hull.points()[i], dot(hull.points()[i], x) - hull.costs()[i]))
          .max(Comparator.comparingDouble(Sample::f))
          .orElseThrow();
    }

    @Override
    double[] convexProx(double[] point, double step) {
      if (step == 0) {
        return point;
      }
      double[] weights = hull.weights(times(1 / step, point), 1 / step);
      return add(point.clone(), -step, combination(hull.points(), weights));
    }
  }

  /** The indicator of the samples' convex hull. */
  private static final class Polytope extends Interpolant {
    /** A point whose squared distance is this share of the set's squared size is in by rounding. */
    private static final double INSIDE = 1e-16;

    Polytope(List<Sample> samples) {
      super(0, samples, Sample::x, each -> 0);
    }

    @Override
    Sample convexAt(double[] x) {
      double[] away = add(x.clone(), -1, convexProx(x, 1));
      double size = Arrays.stream(hull.points()).mapToDouble(z -> dot(z, z)).max().orElseThrow();
      return new Sample(
          x, new double[x.length], dot(away, away) <= INSIDE * size ? 0 : Double.POSITIVE_INFINITY);
    }

    @Override
    double[] convexProx(double[] point, double step) {
      return combination(hull.points(), hull.weights(point, 0));
    }
  }
}
