package dev.mom.linalg.decomposition;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;

/** Solves a symmetric system from its products, with a preconditioner. */
public final class ConjugateGradient {
  /** A solve iterates until the updated residual is at rounding level. */
  private static final double TARGET_RESIDUAL = 1e-15;

  /** The true residual of a solution may be this large, as rounding makes the updated one drift. */
  private static final double ACCEPTED_RESIDUAL = 1e-9;

  /** Below this share of the greatest curvature seen, a direction's curvature is rounding. */
  private static final double FLAT = 1e-15;

  private ConjugateGradient() {}

  /**
   * Iterates from 0 until the residual has shrunk by the tolerance, the steps run out, or a
   * direction does not curve upward.
   *
   * @param inverse a positive definite map near the matrix's inverse
   * @param scales positive numbers near the matrix's diagonal
   */
  public static double[] iterate(
      LinearMap map,
      LinearMap inverse,
      double[] b,
      double[] scales,
      double tolerance,
      long steps,
      Budget budget) {
    int n = b.length;
    double[] x = new double[n];
    // A power of two that brings the squares below near 1, whatever the problem's units.
    double unit = Math.scalb(1.0, Math.getExponent(norm(b, scales)));
    double[] residual = Vectors.scale(1 / unit, b.clone());
    double[] direction = new double[n];
    double[] product = new double[n];
    double[] guess = new double[n];
    inverse.apply(residual, guess);
    double size = Vectors.dot(guess, residual);
    double goal = tolerance * tolerance * size;
    double carried = 0;
    double steepest = 0;
    for (long step = 0; step < steps && size > goal; step++) {
      budget.poll();
      double length = 0;
      for (int i = 0; i < n; i++) {
        direction[i] = guess[i] + carried * direction[i];
        length += scales[i] * direction[i] * direction[i];
      }
      map.apply(direction, product);
      double curvature = Vectors.dot(direction, product);
      steepest = Math.max(steepest, curvature / length);
      if (!(curvature > FLAT * steepest * length)) {
        break;
      }
      Vectors.addScaled(size / curvature, direction, x);
      Vectors.addScaled(-size / curvature, product, residual);
      inverse.apply(residual, guess);
      double smaller = Vectors.dot(guess, residual);
      carried = smaller / size;
      size = smaller;
    }
    return Vectors.scale(unit, x);
  }

  /** The solution, if about a minute's work finds one whose true residual is at rounding level. */
  static Optional<double[]> solve(
      LinearMap map, double cost, double[] b, double[] scales, Budget budget) {
    budget.reserve(48L * b.length);
    long steps = (long) Math.min(20.0 * b.length, Lanczos.MOST_WORK / (cost + 12.0 * b.length));
    double[] x = iterate(map, dividingBy(scales), b, scales, TARGET_RESIDUAL, steps, budget);
    double[] residual = new double[b.length];
    map.apply(x, residual);
    Vectors.addScaled(-1, b, residual);
    boolean solved = norm(residual, scales) <= ACCEPTED_RESIDUAL * norm(b, scales);
    return solved ? Optional.of(x) : Optional.empty();
  }

  /** A gradient's length, with each entry measured against its scale. */
  public static double norm(double[] gradient, double[] scales) {
    double[] scaled = new double[gradient.length];
    Arrays.setAll(scaled, i -> gradient[i] / Math.sqrt(scales[i]));
    return Vectors.norm(scaled);
  }

  /** The inverse of a diagonal matrix. */
  public static LinearMap dividingBy(double[] diagonal) {
    return (x, out) -> {
      for (int i = 0; i < out.length; i++) {
        out[i] = x[i] / diagonal[i];
      }
    };
  }
}
