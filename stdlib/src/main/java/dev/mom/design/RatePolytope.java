package dev.mom.design;

import dev.mom.analysis.GmmForm;
import org.jspecify.annotations.Nullable;

/**
 * The members of a family whose rate is at most r, on curvatures from mu to L, as a unit cube.
 *
 * <p>A mode with u = alpha lambda and the damping e = 1 - beta + u nu has that rate where e is at
 * least 1 - r^2 and at most a bound that depends on u. The first coordinate sets alpha, and the
 * others set e at mu and at L between their bounds. So the polytope's faces, where optima lie, are
 * the cube's.
 */
final class RatePolytope {
  /** Keeps rounding from turning a double root into two real ones, which costs 8 digits of rate. */
  private static final double ROUNDING = 0x1p-50;

  /**
   * At the fastest speed the polytope is a single point, which rounding would miss. So the speed is
   * at least this share slower.
   */
  private static final double ROOM = 1e-10;

  /** One for each bit of a double's fraction. */
  private static final int BISECTIONS = 52;

  private final GmmSubfamily shape;
  private final double mu;
  private final double kappa;
  private final double margin;
  private final double rate;
  private final double leastDamping;

  // The range of u at mu.
  private final double leastU;
  private final double mostU;

  RatePolytope(GmmSubfamily shape, double mu, double kappa, double efold) {
    this.shape = shape;
    this.mu = mu;
    this.kappa = kappa;
    margin = 1 / Math.max(efold, shape.fastest(kappa) * (1 + ROOM));
    rate = 1 - margin;
    leastDamping = margin * (2 - margin) + ROUNDING;
    double low = shape == GmmSubfamily.GD ? margin : margin * (margin + 2 * ROUNDING / rate);
    double high =
        (1 + rate) * (shape == GmmSubfamily.GD ? 1 : 1 + rate - 2 * ROUNDING / rate) / kappa;
    leastU = Math.min(low, (low + high) / 2);
    mostU = shape == GmmSubfamily.NESTEROV ? lastNesterovU(high) : Math.max(high, leastU);
  }

  private double mostDamping(double u) {
    double most = Math.min(margin + rate * u / margin, 1 + rate - rate * u / (1 + rate));
    return Math.max(leastDamping, most - ROUNDING);
  }

  /** The bounds on e at mu, for a u at mu. In Nesterov's family it sets e at L too. */
  private double[] firstBounds(double u) {
    double low = leastDamping;
    double high = mostDamping(u);
    if (shape == GmmSubfamily.HEAVY_BALL) {
      high = Math.min(high, mostDamping(kappa * u));
    } else if (shape == GmmSubfamily.NESTEROV && kappa * u != 1) {
      double ratio = (1 - u) / (1 - kappa * u);
      double one = 1 - (1 - leastDamping) * ratio;
      double other = 1 - (1 - mostDamping(kappa * u)) * ratio;
      low = Math.max(low, Math.min(one, other));
      high = Math.min(high, Math.max(one, other));
    }
    return new double[] {low, high};
  }

  private double lastNesterovU(double beyond) {
    double low = leastU;
    double high = Math.max(beyond, low);
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = Math.sqrt(low * high);
      double[] bounds = firstBounds(middle);
      if (bounds[0] <= bounds[1]) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Reads as many coordinates as the shape has. Null in a gap of Nesterov's family. */
  @Nullable GmmForm at(double[] point) {
    double u = Range.geometric(leastU, mostU, point[0]);
    if (shape == GmmSubfamily.GD) {
      return new GmmForm(u / mu, 0, 0);
    }
    double[] bounds = firstBounds(u);
    if (bounds[0] > bounds[1] + ROOM) {
      return null;
    }
    double e = Range.geometric(bounds[0], bounds[1], point[1]);
    if (shape == GmmSubfamily.NESTEROV) {
      double beta = u == 1 ? 0 : (1 - e) / (1 - u);
      return new GmmForm(u / mu, beta, beta);
    }
    double lead =
        shape == GmmSubfamily.HEAVY_BALL || kappa == 1
            ? 0
            : (Range.geometric(leastDamping, mostDamping(kappa * u), point[2]) - e) / (kappa - 1);
    return new GmmForm(u / mu, 1 - (e - lead), lead / u);
  }

  /** Writes the coordinates of a member. */
  void locate(GmmForm form, double[] point) {
    double u = form.alpha() * mu;
    point[0] = Range.geometricShare(leastU, mostU, u);
    if (shape != GmmSubfamily.GD) {
      double[] bounds = firstBounds(u);
      point[1] = Range.geometricShare(bounds[0], bounds[1], 1 - form.beta() + u * form.nu());
    }
    if (shape == GmmSubfamily.GMM) {
      double e = 1 - form.beta() + kappa * u * form.nu();
      point[2] = Range.geometricShare(leastDamping, mostDamping(kappa * u), e);
    }
  }
}
