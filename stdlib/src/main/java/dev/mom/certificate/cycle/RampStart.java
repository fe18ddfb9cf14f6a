package dev.mom.certificate.cycle;

import java.util.Optional;
import org.apache.commons.math3.complex.Complex;

/**
 * A start from which a run at rest falls into an orbit that it would rarely find by itself. The
 * function gets a third coordinate, and a ramp: a quadratic term that is active only where that
 * coordinate is high. Its gradient at step 0 gives the run the orbit's velocity. From step 1 on,
 * the coordinate is too low for the ramp to act.
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
record RampStart(CycleFunction landscape, double[] start, int period) {
  /** The least share of L - mu that the polygon must be able to spare for the ramp. */
  private static final double LEAST_SHARE = 1e-7;

  /** Exact for a method with two states. */
  static Optional<RampStart> onto(Orbit orbit, Trajectory run, double mu, double smoothness) {
    double spare = (smoothness - mu) / 2;
    while (!orbit.fits(mu, smoothness - 2 * spare)) {
      spare /= 2;
      if (spare < LEAST_SHARE * (smoothness - mu)) {
        return Optional.empty();
      }
    }
    // The points of steps 1 and 2, for each unit of the start and of the first two gradients.
    run.restart(new double[] {1, 0, 0});
    run.advance(new double[] {0, 1, 0});
    double[] first = run.point();
    run.advance(new double[] {0, 0, 1});
    double[] second = run.point();

    Complex turn = orbit.turn();
    Complex next = turn.multiply(turn.subtract(orbit.gradient().multiply(second[2])));
    double determinant = first[0] * second[1] - first[1] * second[0];
    Complex x = turn.multiply(second[1]).subtract(next.multiply(first[1])).divide(determinant);
    Complex wanted = next.multiply(first[0]).subtract(turn.multiply(second[0])).divide(determinant);

    Complex corner = orbit.corner(mu, smoothness - spare);
    double[] nearest = new double[2];
    new Polygon(orbit.period(), corner.getReal(), corner.getImaginary())
        .project(x.getReal(), x.getImaginary(), nearest, 0);
    Complex push =
        wanted
            .subtract(x.multiply(mu))
            .subtract(new Complex(nearest[0], nearest[1]).multiply(smoothness - spare - mu));
    double size = push.abs();
    double excess = 2 * size / spare;
    double height = (excess + 2 * (1 + x.abs())) / (1 - first[0] - mu * first[1]);
    if (!(size > 0 && height > 0 && Double.isFinite(height))) {
      return Optional.empty();
    }
    // The normal's squared length is 2, so the ramp adds the spare curvature and no more.
    double[] normal = {push.getReal() / size, push.getImaginary() / size, 1};
    double level = normal[0] * x.getReal() + normal[1] * x.getImaginary() + height - excess;
    CycleFunction landscape =
        CycleFunction.of(orbit, 3, mu, smoothness - spare).withRamp(spare / 2, normal, level);
    return level > 0
        ? Optional.of(
            new RampStart(
                landscape, new double[] {x.getReal(), x.getImaginary(), height}, orbit.period()))
        : Optional.empty();
  }
}
