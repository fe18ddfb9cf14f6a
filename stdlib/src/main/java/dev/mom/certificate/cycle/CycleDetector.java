package dev.mom.certificate.cycle;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Watches whether runs cycle, in the plane of their first two coordinates. */
final class CycleDetector {
  /** A change of the start that is far above rounding error and far below {@link #CLOSE}. */
  private static final double NUDGE = 1e-11;

  /** Corners of a cycle that are closer than this count as one, so the period is shorter. */
  private static final double DISTINCT = 1e-4;

  /** How close x must come back to count as a cycle, whose gradients are taken at radius 1. */
  private static final double CLOSE = 1e-7;

  /** An iterate this near the minimizer is hardly on its way to such a cycle. */
  private static final double NEAR_MINIMIZER = 0.03;

  private final Trajectory run;
  private long taken;

  CycleDetector(Trajectory run) {
    this.run = run;
  }

  /** The steps of all runs so far. */
  long taken() {
    return taken;
  }

  /**
   * Whether x repeats with exactly this period, at a step from {@code least} to {@code most}. A
   * real run rounds differently, so a start nearby must get to the same place at the same time.
   */
  boolean cycles(
      UnaryOperator<double[]> gradient, int period, double[] start, int least, int most) {
    int steps = stepsToCycle(gradient, period, start, least, most);
    if (steps < 0) {
      return false;
    }
    double[] end = run.x();
    double[] nudged = start.clone();
    nudged[0] += NUDGE;
    nudged[1] += 2 * NUDGE;
    return stepsToCycle(gradient, period, nudged, steps, steps + 1) == steps
        && distance(end, run.x()) < CLOSE;
  }

  private int stepsToCycle(
      UnaryOperator<double[]> gradient, int period, double[] start, int least, int most) {
    double[] minimizer = new double[2];
    double[][] past = new double[period][];
    Arrays.fill(past, minimizer);
    int repeats = 0;
    run.restart(start);
    for (int k = 0; k < most; k++) {
      taken++;
      run.advance(gradient.apply(run.point()));
      double[] x = run.x();
      double radius = distance(x, minimizer);
      if (!(radius > NEAR_MINIMIZER && radius < 1 / CLOSE)) {
        return -1;
      }
      repeats = distance(x, past[k % period]) < CLOSE ? repeats + 1 : 0;
      past[k % period] = x;
      if (repeats > 3 * period && k >= least) {
        return Arrays.stream(past).filter(p -> distance(p, x) < DISTINCT).count() == 1 ? k : -1;
      }
    }
    return -1;
  }

  private static double distance(double[] a, double[] b) {
    return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
  }
}
