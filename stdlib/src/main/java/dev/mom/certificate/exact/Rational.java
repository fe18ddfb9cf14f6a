package dev.mom.certificate.exact;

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
  public static final Rational ZERO = of(0);
  public static final Rational ONE = of(1);
  public static final Rational MINUS_ONE = of(-1);
  public static final Rational HALF = of(0.5);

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

  public static Rational of(double number) {
    if (!Double.isFinite(number)) {
      throw new Refusal("the proof has a number that is not finite");
    }
    int exponent = Math.getExponent(number) - 52;
    long digits = (long) Math.scalb(number, -exponent);
    int zeros = Long.numberOfTrailingZeros(digits);
    return new Rational(
        BigInteger.valueOf(digits >> zeros), digits == 0 ? 0 : exponent + zeros, BigInteger.ONE);
  }

  public static Rational[] of(double[] numbers) {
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

  public Rational plus(Rational other) {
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

  public Rational negated() {
    return new Rational(numerator.negate(), exponent, denominator);
  }

  public Rational minus(Rational other) {
    return plus(other.negated());
  }

  public Rational times(Rational other) {
    if (signum() == 0 || other.signum() == 0) {
      return ZERO;
    }
    return new Rational(
        numerator.multiply(other.numerator),
        exponent + other.exponent,
        denominator.multiply(other.denominator));
  }

  /** Takes a divisor that is not 0. */
  public Rational over(Rational other) {
    Rational inverse = of(/* numerator= */ other.denominator, /* denominator= */ other.numerator);
    return times(
        new Rational(inverse.numerator, inverse.exponent - other.exponent, inverse.denominator));
  }

  public int signum() {
    return numerator.signum();
  }

  public boolean is(Rational other) {
    return minus(other).signum() == 0;
  }

  /** The binary logarithm of the size, to within 1. */
  public int magnitude() {
    return numerator.bitLength() + exponent - denominator.bitLength();
  }

  /** Whether the odd part of the entries' common denominator has more than so many bits. */
  public static boolean commonDenominatorExceeds(Rational[][] rows, int bits) {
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

  public boolean isDouble() {
    double near = rounded();
    return Double.isFinite(near) && is(of(near));
  }

  /** An integer less than 1 away from this times 2^shift. */
  public BigInteger scaled(int shift) {
    int twos = exponent + shift;
    return numerator.shiftLeft(Math.max(0, twos)).divide(denominator.shiftLeft(Math.max(0, -twos)));
  }

  /** A double next to this number, and the number itself if it is a double. */
  public double rounded() {
    if (denominator.equals(BigInteger.ONE) && numerator.bitLength() < Double.MAX_EXPONENT) {
      return Math.scalb(numerator.doubleValue(), exponent);
    }
    BigDecimal top = new BigDecimal(numerator.shiftLeft(Math.max(0, exponent)));
    BigDecimal bottom = new BigDecimal(denominator.shiftLeft(Math.max(0, -exponent)));
    return top.divide(bottom, MathContext.DECIMAL128).doubleValue();
  }

  public double roundedUp() {
    double near = rounded();
    return Double.isFinite(near) && minus(of(near)).signum() > 0 ? Math.nextUp(near) : near;
  }

  /** The same number in lowest terms. */
  public Rational reduced() {
    if (signum() == 0) {
      return ZERO;
    }
    int twos = numerator.getLowestSetBit();
    BigInteger odd = numerator.shiftRight(twos);
    if (denominator.equals(BigInteger.ONE)) {
      return new Rational(odd, exponent + twos, denominator);
    }
    BigInteger common = odd.gcd(denominator);
    return new Rational(odd.divide(common), exponent + twos, denominator.divide(common));
  }

  /** This number cut to about so many binary digits. Equal numbers give equal results. */
  public Rational truncated(int digits) {
    if (denominator.equals(BigInteger.ONE) && numerator.bitLength() <= digits) {
      return this;
    }
    int shift = digits + 1 - magnitude();
    BigInteger longer = scaled(shift);
    int extra = Math.max(0, longer.abs().bitLength() - digits);
    BigInteger size = longer.abs().shiftRight(extra);
    return new Rational(signum() < 0 ? size.negate() : size, extra - shift, BigInteger.ONE)
        .reduced();
  }

  /** As in {@code -7/10}. */
  @Override
  public String toString() {
    return numerator.shiftLeft(Math.max(0, exponent))
        + "/"
        + denominator.shiftLeft(Math.max(0, -exponent));
  }
}
