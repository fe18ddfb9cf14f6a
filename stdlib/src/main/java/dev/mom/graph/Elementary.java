package dev.mom.graph;

import static dev.mom.graph.Node.literal;

import java.util.Arrays;

/**
 * Elementary functions in operations that have vector instructions. Each is within three units in
 * the last place, and treats infinities and NaN as {@link Math} does. Only the sine and cosine of
 * an angle beyond 2^20 have an absolute error instead, below 1e-15.
 */
public final class Elementary {
  /** Added to a whole number below it, this puts the number in the low bits. */
  public static final double WHOLE = 0x1p52;

  public static final int FRACTION_BITS = 52;

  /** Added to a small number of either sign, this rounds it and puts it in the low bits. */
  private static final double ROUNDER = 1.5 * WHOLE;

  // Constants in parts. All but the last are short, so their products with a count are exact.
  private static final double[] LOG_2 = {0x1.62e42fefa4p-1, -0x1.8432a1b0e2634p-43};
  private static final double[] HALF_PI = {
    0x1.921fb544p0, 0x1.0b4611a8p-34, -0x1.d9cceba4p-66, 0x1.b839a252049c1p-104
  };

  // Chebyshev fits, highest power first.

  /** (e^r - 1 - r) / r^2, for |r| up to log(2) / 2. */
  private static final double[] EXPONENTIAL = {
    2.0914686968086876e-09, 2.5105217004720745e-08, 2.75572736431103e-07, 2.7557255400206422e-06,
    2.4801587325547743e-05, 0.00019841269874820627, 0.0013888888888883748, 0.008333333333326136,
    0.04166666666666667, 0.1666666666666667, 0.5
  };

  /** 2 atanh(s) / s in s^2, for |s| up to (sqrt 2 - 1) / (sqrt 2 + 1). */
  private static final double[] TWO_ATANH = {
    0.14616449685043406,
    0.15331721600556042,
    0.18182889125261723,
    0.2222221113479508,
    0.28571428625975487,
    0.39999999999899505,
    0.666666666666667,
    2
  };

  /** (sin r - r) / r^3 in r^2, for |r| up to pi / 4. */
  private static final double[] SINE = {
    1.5918126488531496e-10, -2.5051131806051286e-08, 2.755731610236554e-06,
    -0.00019841269836758213, 0.008333333333330948, -0.16666666666666666
  };

  /** cos r in r^2, for |r| up to pi / 4. */
  private static final double[] COSINE = {
    -1.136799660786606e-11,
    2.0875886703335377e-09,
    -2.75573155661229e-07,
    2.4801587293692826e-05,
    -0.0013888888888880775,
    0.04166666666666664,
    -0.5,
    1
  };

  private static final Node ONE = literal(1);
  private static final Node INFINITY = literal(Double.POSITIVE_INFINITY);

  private Elementary() {}

  /** The node in basic operations, or the node itself if this class has no form for it. */
  public static Node expanded(Node node) {
    return switch (node.op()) {
      case EXP -> Exponential.of(node.argument(0)).value();
      case EXPM1 -> expm1(node.argument(0));
      case TANH -> tanh(node.argument(0));
      case LOG -> log(node.argument(0));
      case LOG1P -> log1p(node.argument(0));
      case SIN -> sine(node.argument(0), 0);
      case COS -> sine(node.argument(0), 1);
      default -> node;
    };
  }

  /** A polynomial in z, from its coefficients with the highest power first. */
  public static Node polynomial(double[] coefficients, Node z) {
    Node sum = literal(coefficients[0]);
    for (int i = 1; i < coefficients.length; i++) {
      sum = sum.timesPlus(z, literal(coefficients[i]));
    }
    return sum;
  }

  /** e^x as (1 + excess) low high, with two powers of two, as one alone could leave the range. */
  private record Exponential(Node excess, Node low, Node high) {
    static Exponential of(Node x) {
      Node clamped = atMost(less(x, literal(-746)).select(literal(-746), x), 710);
      Node rounder = literal(ROUNDER + 2 * Double.MAX_EXPONENT);
      Node rounded = clamped.timesPlus(literal(1 / Math.log(2)), rounder);
      Node r = lessMultiple(clamped, rounded.minus(rounder), LOG_2);
      return new Exponential(
          polynomial(EXPONENTIAL, r).timesPlus(r.times(r), r),
          rounded.shifted(-1).shifted(FRACTION_BITS),
          rounded.bitwise(Op.BITS_ADD, 1).shifted(-1).shifted(FRACTION_BITS));
    }

    Node value() {
      return excess.plus(ONE).times(low).times(high);
    }

    /** e^x - 1, for an x that is well below overflow. */
    Node lessOne() {
      Node power = low.times(high);
      return excess.timesPlus(power, power.minus(ONE));
    }
  }

  private static Node expm1(Node x) {
    Exponential exponential = Exponential.of(x);
    return less(x, literal(700)).select(exponential.lessOne(), exponential.value());
  }

  private static Node tanh(Node x) {
    Node grown = Exponential.of(atMost(x.map(Op.ABS), 20).times(literal(2))).lessOne();
    Node size = grown.over(grown.plus(literal(2)));
    return Node.apply(Op.BITS_OR, size, x.bitwise(Op.BITS_AND, Long.MIN_VALUE));
  }

  /** A power of two times log u, for a u that is positive, finite and not subnormal. */
  public static Node scaledLog(double powerOfTwo, Node u) {
    // u is 2^exponent m, with m between sqrt(1/2) and sqrt 2.
    long rootHalf = Double.doubleToRawLongBits(Math.sqrt(0.5));
    Node carried = u.bitwise(Op.BITS_ADD, Double.doubleToRawLongBits(1) - rootHalf);
    Node exponent =
        Node.apply(Op.BITS_OR, carried.shifted(-FRACTION_BITS), literal(WHOLE))
            .minus(literal(WHOLE + Double.MAX_EXPONENT));
    Node m = carried.bitwise(Op.BITS_AND, (1L << FRACTION_BITS) - 1).bitwise(Op.BITS_ADD, rootHalf);
    Node s = m.minus(ONE).over(m.plus(ONE));
    double[] coefficients = Arrays.stream(TWO_ATANH).map(each -> each * powerOfTwo).toArray();
    Node whole = exponent.times(literal(powerOfTwo * Math.log(2)));
    return polynomial(coefficients, s.times(s)).timesPlus(s, whole);
  }

  private static Node log(Node x) {
    Node subnormal = less(x, literal(Double.MIN_NORMAL));
    Node ordinary =
        scaledLog(1, subnormal.select(x.times(literal(WHOLE)), x))
            .minus(subnormal.select(literal(Math.log(WHOLE)), literal(0)));
    Node notPositive = x.select(literal(Double.NaN), literal(Double.NEGATIVE_INFINITY));
    return less(literal(0), x).select(less(x, INFINITY).select(ordinary, x), notPositive);
  }

  /** The logarithm of the rounded sum, and a first-order term for what the rounding lost. */
  private static Node log1p(Node x) {
    Node sum = x.plus(ONE);
    Node lost = x.minus(sum.minus(ONE)).over(sum);
    return log(sum).plus(Node.apply(Op.EQUAL, lost, lost).select(lost, literal(0)));
  }

  /** The sine of x plus some right angles. */
  private static Node sine(Node x, int rightAngles) {
    Node angle = x.map(Op.SMALL_ANGLE);
    Node rounded = angle.timesPlus(literal(2 / Math.PI), literal(ROUNDER));
    Node r = lessMultiple(angle, rounded.minus(literal(ROUNDER)), HALF_PI);
    Node z = r.times(r);
    Node sine = polynomial(SINE, z).timesPlus(z.times(r), r);
    Node cosine = polynomial(COSINE, z);
    Node quadrant = rightAngles == 0 ? rounded : rounded.bitwise(Op.BITS_ADD, rightAngles);
    Node chosen = byBit(quadrant.bitwise(Op.BITS_AND, 1), cosine, sine);
    return xor(chosen, quadrant.shifted(-1).shifted(Long.SIZE - 1));
  }

  /** Chooses by the sign bit. A scalar loop would mispredict a branch on a random sign. */
  public static Node bySign(Node x, Node ifNegative, Node otherwise) {
    return byBit(x.shifted(1 - Long.SIZE), ifNegative, otherwise);
  }

  private static Node byBit(Node bit, Node ifOne, Node ifZero) {
    Node mask = bit.bitwise(Op.BITS_ADD, -1);
    return xor(ifOne, Node.apply(Op.BITS_AND, xor(ifOne, ifZero), mask));
  }

  private static Node lessMultiple(Node x, Node count, double[] parts) {
    Node rest = x;
    for (double part : parts) {
      rest = count.timesPlus(literal(-part), rest);
    }
    return rest;
  }

  /** Cheaper than {@link Op#MIN}, which must also order zeros. NaN passes through. */
  private static Node atMost(Node x, double limit) {
    return less(literal(limit), x).select(literal(limit), x);
  }

  private static Node less(Node a, Node b) {
    return Node.apply(Op.LESS, a, b);
  }

  private static Node xor(Node a, Node b) {
    return Node.apply(Op.BITS_XOR, a, b);
  }
}
