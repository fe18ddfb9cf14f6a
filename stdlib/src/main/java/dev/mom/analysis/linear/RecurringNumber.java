package dev.mom.analysis.linear;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * A number that is exactly {@code drift} larger a {@code period} of steps later. One with a drift
 * is always whole, such as 2 k + 1 or floor(k / 3), so that no rounding spoils this. The rules here
 * prove from a schedule's formula that it repeats. They give null where they cannot.
 */
record RecurringNumber(long period, long drift) {
  /** The longest list whose entries {@link Scalarizer} follows. */
  static final int LONGEST_PERIOD = 4096;

  static final RecurringNumber CONSTANT = new RecurringNumber(1, 0);
  static final RecurringNumber STEP = new RecurringNumber(1, 1);

  /** A larger drift could leave the whole numbers that a double holds, within 2^40 steps. */
  private static final int LARGEST_DRIFT = 1 << 12;

  /** The most that a whole constant beside a drifting number may be, for the same reason. */
  private static final double LARGEST_CONSTANT = 0x1p31;

  /** An operation on a drifting number and a constant, in either order. */
  static @Nullable RecurringNumber of(
      Op op, RecurringNumber drifting, Interval constant, boolean constantLast) {
    double number = constant.low();
    if (!constant.isPoint() || number != Math.rint(number) || Math.abs(number) > LARGEST_CONSTANT) {
      return null;
    }
    long whole = (long) number;
    return switch (op) {
      case ADD -> drifting;
      case SUBTRACT -> constantLast ? drifting : drifting.times(-1);
      case MULTIPLY -> drifting.times(whole);
      case MODULO -> constantLast ? drifting.modulo(whole) : null;
      case POWER -> !constantLast && whole == -1 ? drifting.modulo(2) : null;
      default -> null;
    };
  }

  /** Whether a node is floor(a / b) or ceil(a / b). */
  static boolean isRoundedQuotient(Node node) {
    return (node.op() == Op.FLOOR || node.op() == Op.CEIL) && node.argument(0).op() == Op.DIVIDE;
  }

  @Nullable RecurringNumber times(long factor) {
    return within(period, drift * factor);
  }

  private @Nullable RecurringNumber modulo(long divisor) {
    return divisor == 0 ? null : within(period * periodsToReach(divisor), 0);
  }

  /** This number over a constant, rounded to a whole number. */
  @Nullable RecurringNumber roundedQuotient(Interval divisor) {
    RecurringNumber remainder = of(Op.MODULO, this, divisor, true);
    return remainder == null
        ? null
        : within(remainder.period, drift * (remainder.period / period) / (long) divisor.low());
  }

  /** How many periods add up to a drift that is a multiple of a number. */
  private long periodsToReach(long number) {
    return Math.abs(number) / ArithmeticUtils.gcd(drift, number);
  }

  /** Any function of two numbers that repeat. */
  @Nullable RecurringNumber with(@Nullable RecurringNumber other) {
    return other == null || drift != 0 || other.drift != 0
        ? null
        : within(ArithmeticUtils.lcm(period, other.period), 0);
  }

  private static @Nullable RecurringNumber within(long period, long drift) {
    return period <= LONGEST_PERIOD && Math.abs(drift) <= LARGEST_DRIFT
        ? new RecurringNumber(period, drift)
        : null;
  }
}
