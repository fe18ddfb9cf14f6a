package dev.mom.certificate.sdp;

import java.util.Arrays;

/** Numbers that must be positive. */
final class Orthant implements Cone {
  private final int from;
  private final double[] point;
  private final double[] scale;
  private final double[] change;

  Orthant(int from, int count) {
    this.from = from;
    point = new double[count];
    scale = new double[count];
    change = new double[count];
    Arrays.fill(scale, 1);
  }

  @Override
  public void point(double[] out) {
    System.arraycopy(point, 0, out, from, point.length);
  }

  @Override
  public void aim(double target, double[] slackGuess, double[] dualGuess, double[] out) {
    for (int i = 0; i < point.length; i++) {
      out[from + i] = (target - slackGuess[from + i] * dualGuess[from + i]) / point[i] - point[i];
    }
  }

  @Override
  public boolean allows(double[] move, double length) {
    for (int i = 0; i < point.length; i++) {
      if (!(point[i] + length * move[from + i] > 0)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean moveTo(double[] slack, double[] dual) {
    for (int i = 0; i < point.length; i++) {
      if (!(slack[from + i] > 0 && dual[from + i] > 0)) {
        return false;
      }
      point[i] = Math.sqrt(slack[from + i] * dual[from + i]);
      change[i] = point[i] / slack[from + i];
      scale[i] *= change[i];
    }
    return true;
  }

  /** The factors that take a slack into the present coordinates. */
  double[] scale() {
    return scale;
  }

  @Override
  public void rescale(double[][] columns) {
    for (double[] column : columns) {
      for (int i = 0; i < change.length; i++) {
        column[from + i] *= change[i];
      }
    }
  }

  @Override
  public void originalDual(double[] out) {
    for (int i = 0; i < point.length; i++) {
      out[from + i] = scale[i] * point[i];
    }
  }
}
