package dev.mom.certificate.check;

import dev.mom.work.Refusal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;

/**
 * A fraction, as numerator times 2^exponent over an odd denominator. It is not kept in lowest
 * terms: nearly all numbers in a proof are doubles, whose arithmetic then needs no gcd.
 */
public final class Rational {
  static final Rational ZERO = of(0);
  static final Rational ONE = of(1);
  static final Rational HALF = of(0.5);

  /** Real proofs stay below a tenth of this. It bounds the time that a hostile file can take. */
  private static final int MOST_BITS = 1 << 15;

  private final BigInteger numerator;
  private final int exponent;
  private final BigInteger denominator;

  private Rational(BigInteger numerator, int exponent, BigInteger denominator) {
    if (numerator.bitLength() + denominator.bitLength() + Math.abs(exponent) > MOST_BITS) {
      throw new Refusal("the proof needs numbers of more than " + MOST_BITS + " bits");
    }
    this.numerator = numerator;
    this.exponent = exponent;
    this.denominator = denominator;
  }

  static Rational of(double number) {
    if (!Double.isFinite(number)) {
      throw new Refusal("the proof has a number that is not finite");
    }
    int exponent = Math.getExponent(number) - 52;
    long digits = (long) Math.scalb(number, -exponent);
    int zeros = Long.numberOfTrailingZeros(digits);
    return new Rational(
        BigInteger.valueOf(digits >> zeros), digits == 0 ? 0 : exponent + zeros, BigInteger.ONE);
  }

  static Rational[] of(double[] numbers) {
    Rational[] exact = new Rational[numbers.length];
    Arrays.setAll(exact, i -> of(numbers[i]));
    return exact;
  }

  /** Takes a denominator that is not 0. */
  public static Rational of(BigInteger numerator, BigInteger denominator) {
    int twos = denominator.getLowestSetBit();
    return new Rational(
        denominator.signum() < 0 ? numerator.negate() : numerator,
        -twos,
        denominator.abs().shiftRight(twos));
  }

  Rational plus(Rational other) {
    if (signum() == 0 || other.signum() == 0) {
      return signum() == 0 ? other : this;
    }
    int least = Math.min(exponent, other.exponent);
    BigInteger left = numerator.shiftLeft(exponent - least);
    BigInteger right = other.numerator.shiftLeft(other.exponent - least);
    if (denominator.equals(other.denominator)) {
      return new Rational(left.add(right), least, denominator);
    }
    BigInteger common = denominator.gcd(other.denominator);
    BigInteger missing = other.denominator.divide(common);
    return new Rational(
        left.multiply(missing).add(right.multiply(denominator.divide(common))),
        least,
        denominator.multiply(missing));
  }

  Rational negated() {
    return new Rational(numerator.negate(), exponent, denominator);
  }

  Rational minus(Rational other) {
    return plus(other.negated());
  }

  Rational times(Rational other) {
    if (signum() == 0 || other.signum() == 0) {
      return ZERO;
    }
    return new Rational(
        numerator.multiply(other.numerator),
        exponent + other.exponent,
        denominator.multiply(other.denominator));
  }

  /** Takes a divisor that is not 0. */
  Rational over(Rational other) {
    Rational inverse = of(/* numerator= */ other.denominator, /* denominator= */ other.numerator);
    return times(
        new Rational(inverse.numerator, inverse.exponent - other.exponent, inverse.denominator));
  }

  int signum() {
    return numerator.signum();
  }

  boolean is(Rational other) {
    return minus(other).signum() == 0;
  }

  /** The binary logarithm of the size, to within 1. */
  int magnitude() {
    return numerator.bitLength() + exponent - denominator.bitLength();
  }

  /** Whether the odd part of the entries' common denominator has more than so many bits. */
  static boolean commonDenominatorExceeds(Rational[][] rows, int bits) {
    BigInteger common = BigInteger.ONE;
    for (Rational[] row : rows) {
      for (Rational entry : row) {
        common = common.multiply(entry.denominator.divide(common.gcd(entry.denominator)));
        if (common.bitLength() > bits) {
          return true;
        }
      }
    }
    return false;
  }

  boolean isDouble() {
    double near = rounded();
    return Double.isFinite(near) && is(of(near));
  }

  /** An integer less than 1 away from this times 2^shift. */
  BigInteger scaled(int shift) {
    int twos = exponent + shift;
    return numerator.shiftLeft(Math.max(0, twos)).divide(denominator.shiftLeft(Math.max(0, -twos)));
  }

  /** A double next to this number, and the number itself if it is a double. */
  double rounded() {
    BigDecimal top = new BigDecimal(numerator.shiftLeft(Math.max(0, exponent)));
    BigDecimal bottom = new BigDecimal(denominator.shiftLeft(Math.max(0, -exponent)));
    return top.divide(bottom, MathContext.DECIMAL128).doubleValue();
  }

  double roundedUp() {
    double near = rounded();
    return Double.isFinite(near) && minus(of(near)).signum() > 0 ? Math.nextUp(near) : near;
  }

  /** As in {@code -7/10}. */
  @Override
  public String toString() {
    return numerator.shiftLeft(Math.max(0, exponent))
        + "/"
        + denominator.shiftLeft(Math.max(0, -exponent));
  }
}
