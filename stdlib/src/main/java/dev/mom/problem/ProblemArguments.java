package dev.mom.problem;

import static dev.mom.linalg.Numerals.show;

import dev.mom.work.Refusal;

/** The checks that problems share. Each blames an argument, by its name in Mom. */
public final class ProblemArguments {
  private ProblemArguments() {}

  public static double size(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw Refusal.ofArgument(
          name, "`" + name + "` must be finite and not negative, but it is " + show(value));
    }
    return value;
  }

  public static void curvatures(double mu, double smoothness) {
    size("mu", mu);
    if (size("L", smoothness) == 0) {
      throw Refusal.ofArgument("L", "`L` must be above 0");
    }
    if (mu > smoothness) {
      throw Refusal.ofArgument(
          "mu",
          "mu (" + show(mu) + ") is above L (" + show(smoothness) + ")",
          "mu is the least curvature and L the greatest");
    }
  }

  public static double[] finite(String name, double[] vector) {
    for (int i = 0; i < vector.length; i++) {
      if (!Double.isFinite(vector[i])) {
        throw Refusal.ofArgument(
            name, "`" + name + "` must be finite, but entry " + i + " is " + show(vector[i]));
      }
    }
    return vector;
  }

  public static double[] point(String name, double[] vector, long dim) {
    length(name, vector.length, dim);
    return finite(name, vector);
  }

  public static void length(String name, int length, long dim) {
    if (length != dim) {
      throw Refusal.ofArgument(
          name, "`" + name + "` has length " + length + ", but the problem has dimension " + dim);
    }
  }

  public static void atLeast(String name, int value, int least) {
    if (value < least) {
      throw Refusal.ofArgument(name, "`" + name + "` must be at least " + least);
    }
  }

  /** A dimension as a vector's length. */
  static int indexable(long dim) {
    if (dim > Integer.MAX_VALUE - 8) {
      throw tooLargeToRun(dim);
    }
    return (int) dim;
  }

  /** A dimension as the length of a vector that is about to be allocated, with others to follow. */
  static int held(long dim) {
    if (dim > Runtime.getRuntime().maxMemory() / (8 * Double.BYTES)) {
      throw tooLargeToRun(dim);
    }
    return indexable(dim);
  }

  private static Refusal tooLargeToRun(long dim) {
    return new Refusal(
        "vectors of " + dim + " unknowns do not fit in memory",
        "`analyze` needs only the eigenvalues and their counts");
  }
}
