package dev.mom.design;

import dev.mom.analysis.GmmForm;
import dev.mom.analysis.gain.GmmMode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A method within the generalized momentum method. It is searched by speed, and needs no ranges.
 */
public final class GmmFamily extends Family {
  /** The slowest speed that is searched, as a multiple of the fastest. */
  private static final double SLOWEST = 1e9;

  /** A point whose own speed is within this share of its speed coordinate is left where it is. */
  private static final double SAME_SPEED = 1e-9;

  /**
   * At the slowest speed, an alpha L below this is slow from a small step, not from oscillation.
   */
  private static final double VANISHING_STEP = 1e-3;

  private final GmmSubfamily shape;
  private final Function<GmmForm, double @Nullable []> parameters;
  private final boolean choosesAlpha;
  private final double mu;
  private final double kappa;

  /** The family of a method that has parameters of its own, such as lr and momentum. */
  public GmmFamily(GmmParameterMap spelling, double mu, double smoothness) {
    this(spelling.shape(), spelling::parameters, spelling.choosesAlpha(), mu, smoothness);
  }

  /** A classic family, whose parameters are alpha, beta and nu. */
  public GmmFamily(GmmSubfamily shape, double mu, double smoothness) {
    this(shape, form -> new double[] {form.alpha(), form.beta(), form.nu()}, true, mu, smoothness);
  }

  private GmmFamily(
      GmmSubfamily shape,
      Function<GmmForm, double @Nullable []> parameters,
      boolean choosesAlpha,
      double mu,
      double smoothness) {
    this.shape = shape;
    this.parameters = parameters;
    this.choosesAlpha = choosesAlpha;
    this.mu = mu;
    this.kappa = smoothness / mu;
  }

  private double @Nullable [] parametersOf(@Nullable GmmForm form) {
    return form == null ? null : parameters.apply(form);
  }

  @Override
  double speedLimit() {
    return shape.fastest(kappa);
  }

  @Override
  SearchSpace within(double efold) {
    RatePolytope polytope = new RatePolytope(shape, mu, kappa, efold);
    return new SearchSpace() {
      @Override
      public int size() {
        return shape.size;
      }

      @Override
      public double @Nullable [] at(double[] point) {
        return parametersOf(polytope.at(point));
      }
    };
  }

  /**
   * The speed is one more coordinate. Tunings with a double root, where optima often lie, then form
   * a face of the cube. That coordinate is squared, to give the fast tunings more of the cube.
   */
  @Override
  SearchSpace all() {
    return new SearchSpace() {
      @Override
      public int size() {
        return shape.size + 1;
      }

      @Override
      public double @Nullable [] at(double[] point) {
        return parametersOf(formAt(point));
      }

      @Override
      public double[] recentred(double[] point) {
        GmmForm form = formAt(point);
        double efold = form == null ? 0 : efold(form);
        if (form == null || !(efold > 0 && efold < speedAt(point) * (1 - SAME_SPEED))) {
          return point;
        }
        double[] moved = new double[size()];
        moved[shape.size] = Math.sqrt(Range.geometricShare(1, SLOWEST, efold / speedLimit()));
        new RatePolytope(shape, mu, kappa, efold).locate(form, moved);
        return moved;
      }
    };
  }

  private double speedAt(double[] point) {
    return speedLimit() * Range.geometric(1, SLOWEST, point[shape.size] * point[shape.size]);
  }

  private @Nullable GmmForm formAt(double[] point) {
    return new RatePolytope(shape, mu, kappa, speedAt(point)).at(point);
  }

  private double efold(GmmForm form) {
    return 1 / Math.min(margin(form, mu), margin(form, kappa * mu));
  }

  private static double margin(GmmForm form, double eigenvalue) {
    return new GmmMode(form.alpha(), form.beta(), form.nu(), eigenvalue).slowest().margin();
  }

  @Override
  boolean hasVanishingStep(Trial trial) {
    GmmForm form = formAt(trial.point());
    return choosesAlpha
        && form != null
        && efold(form) > speedLimit() * SLOWEST / 2
        && form.alpha() * mu * kappa < VANISHING_STEP;
  }
}
