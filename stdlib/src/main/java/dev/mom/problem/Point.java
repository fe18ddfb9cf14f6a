package dev.mom.problem;

import dev.mom.linalg.Vectors;
import java.util.OptionalDouble;

/** A vector as a user gives it: entry by entry, or as one number that stands for each entry. */
public final class Point {
  public static final Point ZEROS = filled(0);
  public static final Point ONES = filled(1);

  private final double[] entries;
  private final boolean repeated;

  private Point(double[] entries, boolean repeated) {
    this.entries = entries;
    this.repeated = repeated;
  }

  public static Point filled(double entry) {
    return new Point(new double[] {entry}, true);
  }

  /** Takes over the array. */
  public static Point of(double... entries) {
    return new Point(entries, false);
  }

  /** This point, once it has proved finite and of the right length. */
  public Point checked(String argument, long dim) {
    ProblemArguments.point(argument, entries, repeated ? 1 : dim);
    return this;
  }

  /** The number that stands for each entry, if there is one. */
  OptionalDouble repeated() {
    return repeated ? OptionalDouble.of(entries[0]) : OptionalDouble.empty();
  }

  boolean isZero() {
    return Vectors.largest(entries) == 0;
  }

  /** The entries, in an array that must not be changed. */
  public double[] entries(long dim) {
    return repeated ? Vectors.filled(ProblemArguments.held(dim), entries[0]) : entries;
  }
}
