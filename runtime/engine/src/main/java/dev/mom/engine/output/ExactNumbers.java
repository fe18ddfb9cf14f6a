package dev.mom.engine.output;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.mom.engine.message.Wording;
import java.math.BigDecimal;

/** Numbers as text that reads back as the same number. {@link Wording#number} is the short form. */
final class ExactNumbers {
  /** {@link Wording#number} writes every digit of a whole number below this. */
  private static final double WHOLE_BELOW = 1e15;

  /** Sizes in this range are written without an exponent, as in Python. */
  private static final double PLAIN_FROM = 1e-4;

  private static final double PLAIN_BELOW = 1e16;

  private ExactNumbers() {}

  /** The fewest digits that tell this number from all others, the same on every JDK. */
  static String exact(double x) {
    if (!Double.isFinite(x) || (x == Math.rint(x) && Math.abs(x) < WHOLE_BELOW)) {
      return Wording.number(x);
    }
    String text = NumberOutput.toString(x, true);
    int mark = text.indexOf('E');
    if (mark < 0) {
      return text;
    }
    if (Math.abs(x) >= PLAIN_FROM && Math.abs(x) < PLAIN_BELOW) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    int digitsEnd = text.startsWith(".0E", mark - 2) ? mark - 2 : mark;
    return text.substring(0, digitsEnd) + "e" + text.substring(mark + 1);
  }
}
