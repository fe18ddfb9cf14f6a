package dev.mom.certificate.exact;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * An immutable list of fractions that goes on with zeros, such as a combination of free vectors.
 */
public final class RationalVector {
  public static final RationalVector ZERO = new RationalVector(new Rational[0]);

  /** The last is not 0. */
  private final Rational[] entries;

  private RationalVector(Rational[] entries) {
    int length = entries.length;
    while (length > 0 && entries[length - 1].signum() == 0) {
      length--;
    }
    this.entries = length == entries.length ? entries : Arrays.copyOf(entries, length);
  }

  public static RationalVector of(int length, IntFunction<Rational> entry) {
    Rational[] entries = new Rational[length];
    for (int i = 0; i < length; i++) {
      entries[i] = entry.apply(i);
    }
    return new RationalVector(entries);
  }

  public static RationalVector unit(int at) {
    return of(at + 1, i -> i == at ? Rational.ONE : Rational.ZERO);
  }

  /** From here on, all entries are 0. */
  public int length() {
    return entries.length;
  }

  public Rational get(int at) {
    return at < entries.length ? entries[at] : Rational.ZERO;
  }

  public boolean has(int at) {
    return get(at).signum() != 0;
  }

  public boolean isZero() {
    return entries.length == 0;
  }

  public boolean is(RationalVector other) {
    boolean same = length() == other.length();
    for (int i = length() - 1; same && i >= 0; i--) {
      same = get(i).is(other.get(i));
    }
    return same;
  }

  public RationalVector plus(RationalVector other) {
    return plus(Rational.ONE, other);
  }

  public RationalVector minus(RationalVector other) {
    return plus(Rational.MINUS_ONE, other);
  }

  /** This plus a multiple of another. */
  public RationalVector plus(Rational factor, RationalVector other) {
    if (factor.signum() == 0 || other.isZero()) {
      return this;
    }
    Rational[] sum = Arrays.copyOf(entries, Math.max(length(), other.length()));
    Arrays.fill(sum, length(), sum.length, Rational.ZERO);
    other.addTo(sum, factor);
    return new RationalVector(sum);
  }

  /** Adds a multiple of this vector to an array that is long enough. */
  void addTo(Rational[] sum, Rational factor) {
    for (int i = 0; i < entries.length; i++) {
      if (entries[i].signum() != 0) {
        sum[i] = sum[i].plus(factor.times(entries[i]));
      }
    }
  }

  public RationalVector times(Rational factor) {
    return ZERO.plus(factor, this);
  }

  public RationalVector map(UnaryOperator<Rational> function) {
    return of(length(), i -> function.apply(entries[i]));
  }

  /** The combination of some vectors that has these entries as its weights. */
  public RationalVector combine(List<RationalVector> vectors) {
    int length = 0;
    for (int i = 0; i < entries.length; i++) {
      length = has(i) ? Math.max(length, vectors.get(i).length()) : length;
    }
    Rational[] sum = new Rational[length];
    Arrays.fill(sum, Rational.ZERO);
    for (int i = 0; i < entries.length; i++) {
      if (has(i)) {
        vectors.get(i).addTo(sum, entries[i]);
      }
    }
    return new RationalVector(sum);
  }

  /** The dot product with some numbers, in doubles. */
  public double dot(double[] numbers) {
    double sum = 0;
    for (int i = 0; i < entries.length; i++) {
      sum += has(i) ? entries[i].rounded() * numbers[i] : 0;
    }
    return sum;
  }
}
