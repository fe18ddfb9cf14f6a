package dev.mom.analysis.linear;

import dev.mom.graph.Op;

/** Bounds on a number over a range of steps. NaN bounds mean that nothing is known. */
record Interval(double low, double high) {
  static final Interval UNKNOWN = new Interval(Double.NaN, Double.NaN);
  private static final Interval EITHER = new Interval(0, 1);

  static Interval of(double number) {
    return new Interval(number, number);
  }

  boolean isPoint() {
    return low == high;
  }

  private boolean isZero() {
    return low == 0 && high == 0;
  }

  Interval select(Interval whenTrue, Interval whenFalse) {
    if (low > 0 || high < 0) {
      return whenTrue;
    }
    return isPoint()
        ? whenFalse
        : new Interval(
            Math.min(whenTrue.low, whenFalse.low), Math.max(whenTrue.high, whenFalse.high));
  }

  Interval apply(Op op) {
    if (isPoint()) {
      return of(op.apply(low));
    }
    double left = op.apply(low);
    double right = op.apply(high);
    return switch (op) {
      case SIN, COS -> new Interval(-1, 1);
      case TAN -> UNKNOWN;
      case ABS, COSH ->
          new Interval(op.apply(Math.max(low, Math.min(high, 0))), Math.max(left, right));
      default -> new Interval(Math.min(left, right), Math.max(left, right));
    };
  }

  Interval apply(Op op, Interval other) {
    if (isPoint() && other.isPoint()) {
      return of(op.apply(low, other.low));
    }
    if (op == Op.MULTIPLY && (isZero() || other.isZero())) {
      return of(0);
    }
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY, MIN, MAX -> corners(op, other);
      case DIVIDE -> other.low > 0 || other.high < 0 ? corners(op, other) : UNKNOWN;
      case POWER -> low >= 0 ? corners(op, other) : UNKNOWN;
      case LESS, LESS_OR_EQUAL ->
          low <= high && other.low <= other.high ? corners(op, other) : EITHER;
      case EQUAL -> high < other.low || other.high < low ? of(0) : EITHER;
      default -> UNKNOWN;
    };
  }

  /** Right for an operation that is monotone in each argument. */
  private Interval corners(Op op, Interval other) {
    double a = op.apply(low, other.low);
    double b = op.apply(low, other.high);
    double c = op.apply(high, other.low);
    double d = op.apply(high, other.high);
    return new Interval(
        Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
  }
}
