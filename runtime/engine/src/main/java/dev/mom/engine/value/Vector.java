package dev.mom.engine.value;

import dev.mom.work.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A list of numbers. The empty list is a vector too. */
public final class Vector extends Items {
  public static final Vector EMPTY = new Vector(new double[0]);

  private final double[] entries;
  private final int size;

  /** Whether appending made it. Only then is it likely to grow again, and worth spare room. */
  private final boolean grown;

  private volatile double @Nullable [] trimmed;

  /** Takes over the array. */
  public Vector(double[] entries) {
    this(entries, entries.length);
  }

  Vector(double[] entries, int size) {
    this(entries, size, false);
  }

  private Vector(double[] entries, int size, boolean grown) {
    this.grown = grown;
    this.entries = entries;
    this.size = size;
  }

  /** Takes over the array. */
  public static Vector of(double... entries) {
    return new Vector(entries);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Double get(int index) {
    return entries[index];
  }

  public double at(int index) {
    return entries[index];
  }

  /** The entries, in an array that must not be changed. */
  public double[] array() {
    if (entries.length == size) {
      return entries;
    }
    double[] exact = trimmed;
    if (exact == null) {
      exact = Arrays.copyOf(entries, size);
      trimmed = exact;
    }
    return exact;
  }

  /** A copy of the entries from {@code from} up to, but without, {@code to}. */
  public Vector slice(int from, int to) {
    return new Vector(Arrays.copyOfRange(entries, from, to));
  }

  Vector followedBy(double[] more, Budget budget) {
    long total = (long) size + more.length;
    double[] target = entries;
    if (total > entries.length || !claimSpareRoom()) {
      target = Values.numbers(grown ? roomFor(total) : total, budget);
      System.arraycopy(entries, 0, target, 0, size);
    }
    System.arraycopy(more, 0, target, size, more.length);
    return new Vector(target, (int) total, true);
  }
}
