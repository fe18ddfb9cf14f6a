package dev.mom.graph;

import dev.mom.work.Fma;

/** What a {@link Node} computes. Truth values are the numbers 1 and 0. */
public enum Op {
  /** The number {@link Node#number}. */
  CONSTANT,
  /** The vector {@link Node#values}. */
  DATA,
  /** A placeholder, such as a function's argument, that is known by its identity. */
  INPUT,
  /** The method's parameter number {@link Node#index}. */
  PARAMETER,
  /** The step's number, k. */
  STEP,
  /** The value of {@link Node#sequence} at step k - {@link Node#index}. */
  PAST,

  /** The problem's start. */
  START,
  /** A number that names a draw of the noise: the one that {@link Node#source} makes at a step. */
  BATCH,
  /** The problem's gradient at a point, plus the noise of a batch. */
  GRAD,
  /** The problem's gradient at a point, without noise. */
  EXACT_GRAD,
  /** The problem's value at a point, penalty included, and over a batch if one is given. */
  OBJECTIVE,
  /** The proximal map of the problem's penalty, of a point and a step size. */
  PROX,
  /** Standard normal numbers, fresh for each such node and each step. */
  NORMAL,
  /** Numbers uniform on (0, 1), fresh for each such node and each step. */
  UNIFORM,

  /** The entries of a vector from {@link Node#index} on. */
  SLICE,
  /** The entry {@link Node#index} of a vector. */
  ELEMENT,
  /** Numbers and vectors, end to end. */
  CONCAT,
  /** A number, repeated. */
  FILL,
  SUM,
  /** The result of {@link Node#operator}. */
  CALL,

  ADD(2),
  SUBTRACT(2),
  MULTIPLY(2),
  DIVIDE(2),
  /** The remainder that has the divisor's sign. */
  MODULO(2),
  POWER(2),
  MIN(2),
  MAX(2),
  ATAN2(2),
  LESS(2),
  LESS_OR_EQUAL(2),
  EQUAL(2),
  /** The second argument where the first is not 0, else the third. */
  SELECT(3),
  /** The first argument times the second, plus the third, as {@link dev.mom.work.Fma} rounds it. */
  MULTIPLY_ADD(3),
  NEGATE(1),
  ABS(1),
  SIGN(1),
  FLOOR(1),
  CEIL(1),
  /** The nearest whole number, with halves away from zero. */
  ROUND(1),
  SQRT(1),
  EXP(1),
  EXPM1(1),
  LOG(1),
  LOG1P(1),
  LOG2(1),
  LOG10(1),
  SIN(1),
  COS(1),
  TAN(1),
  ASIN(1),
  ACOS(1),
  ATAN(1),
  SINH(1),
  COSH(1),
  TANH(1),
  /** See {@link #smallAngle}. */
  SMALL_ANGLE(1),

  // These read and write a double's 64 bits as an integer. Random numbers are built from them.
  BITS_ADD(2),
  BITS_MULTIPLY(2),
  BITS_AND(2),
  BITS_OR(2),
  BITS_XOR(2),
  /**
   * Shifts left by {@link Node#index} bits, or right, with zeros coming in, if that is negative.
   */
  BITS_SHIFT(1);

  private static final double LOG_OF_2 = Math.log(2);

  private final int arity;

  Op() {
    this(0);
  }

  Op(int arity) {
    this.arity = arity;
  }

  /** Whether the operation works entry by entry, with a number standing for each entry. */
  public boolean isElementwise() {
    return arity > 0;
  }

  /** Whether the operation works on integer bits. */
  public boolean isBitwise() {
    return compareTo(BITS_ADD) >= 0;
  }

  /** How many arguments an elementwise operation takes. */
  public int arity() {
    return arity;
  }

  /** The value of an elementwise operation of one argument. */
  public double apply(double a) {
    return switch (this) {
      case NEGATE -> -a;
      case ABS -> Math.abs(a);
      case SIGN -> Math.signum(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case ROUND -> Math.abs(a - Math.rint(a)) == 0.5 ? a + Math.copySign(0.5, a) : Math.rint(a);
      case SQRT -> Math.sqrt(a);
      case EXP -> Math.exp(a);
      case EXPM1 -> StrictMath.expm1(a);
      case LOG -> Math.log(a);
      case LOG1P -> StrictMath.log1p(a);
      case LOG2 -> log2(a);
      case LOG10 -> Math.log10(a);
      case SIN -> Math.sin(a);
      case COS -> Math.cos(a);
      case TAN -> Math.tan(a);
      case ASIN -> Arcsine.asin(a);
      case ACOS -> Arcsine.acos(a);
      // Later JDKs replace some of Math's functions, and with them the last bit.
      case ATAN -> StrictMath.atan(a);
      case SINH -> StrictMath.sinh(a);
      case COSH -> StrictMath.cosh(a);
      case TANH -> StrictMath.tanh(a);
      case SMALL_ANGLE -> smallAngle(a);
      default -> throw new IllegalStateException(this + " is not a function of one number");
    };
  }

  /** The value of an elementwise operation of two arguments. */
  public double apply(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case MODULO -> modulo(a, b);
      case POWER -> b == 2 ? a * a : Math.pow(a, b);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case ATAN2 -> StrictMath.atan2(a, b);
      case LESS -> a < b ? 1 : 0;
      case LESS_OR_EQUAL -> a <= b ? 1 : 0;
      case EQUAL -> a == b ? 1 : 0;
      default -> throw new IllegalStateException(this + " is not a function of two numbers");
    };
  }

  /**
   * An angle of at most 2^20 in size with the same sine and cosine: nearly always the given one.
   */
  public static double smallAngle(double angle) {
    return Math.abs(angle) <= 0x1p20
        ? angle
        : StrictMath.atan2(StrictMath.sin(angle), StrictMath.cos(angle));
  }

  /** Exact for a power of two. */
  private static double log2(double a) {
    boolean hasNoFraction =
        Double.doubleToRawLongBits(a) << (Long.SIZE - Elementary.FRACTION_BITS) == 0;
    return hasNoFraction && a > 0 && Double.isFinite(a)
        ? Math.getExponent(a)
        : Math.log(a) / LOG_OF_2;
  }

  private static double modulo(double a, double b) {
    // The remainder of doubles is many times slower than that of integers.
    if (a == (int) a && b == (int) b && b != 0) {
      return Math.floorMod((int) a, (int) b);
    }
    double remainder = remainder(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
  }

  /**
   * A remainder of either sign. The operator % takes ten times as long as the instructions here.
   */
  private static double remainder(double a, double b) {
    // Below 2^52, rounding makes the quotient at most 1 too large, and the remainder is then exact.
    double quotient = Math.floor(a / b);
    if (!Fma.IN_HARDWARE || !(Math.abs(quotient) < 0x1p52) || Double.isInfinite(b)) {
      return a % b;
    }
    double remainder = Math.fma(-quotient, b, a);
    return remainder == 0 ? Math.copySign(0.0, a) : remainder;
  }
}
