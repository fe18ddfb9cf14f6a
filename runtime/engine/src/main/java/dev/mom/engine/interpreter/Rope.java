package dev.mom.engine.interpreter;

import dev.mom.engine.value.Values;
import dev.mom.work.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * A long string that is being built, as a tree of pieces, so that adding to either end copies
 * little. It is no value: only a {@code var} holds one, and reading the var gives a {@link String}.
 */
public final class Rope {
  /** Copying up to this many characters is about as quick as making a node, and takes less room. */
  private static final int SHORT = 128;

  /** Each is a string or a rope. */
  private record Halves(Object left, Object right) {}

  private final int length;
  final int codePoints;

  /** The halves, or the string once they are joined. Threads that race here join them twice. */
  private Object content;

  private Rope(Object left, Object right, int length, int codePoints) {
    this.content = new Halves(left, right);
    this.length = length;
    this.codePoints = codePoints;
  }

  static boolean isText(Object value) {
    return value instanceof String || value instanceof Rope;
  }

  /** One text after another. Each of them, and the result, is a string or a rope. */
  static Object join(Object left, Object right, Budget budget) {
    if (length(left) == 0 || length(right) == 0) {
      return length(left) == 0 ? right : left;
    }
    long length = (long) length(left) + length(right);
    // A character that is split between two pieces would be counted twice.
    if (length <= SHORT
        || (right instanceof String end && Character.isLowSurrogate(end.charAt(0)))) {
      Values.reserveText(length, budget);
      return (String) flat(left, budget) + flat(right, budget);
    }
    Values.checkTextLength(length);
    // The shorter side counts, so that doubling a string meets the memory limit at once.
    budget.reserve(3 * Values.ITEM_BYTES);
    Values.reserveText(Math.min(length(left), length(right)), budget);
    int codePoints = codePoints(left) + codePoints(right);
    if (left instanceof Rope rope
        && rope.content instanceof Halves halves
        && halves.right() instanceof String last
        && right instanceof String added
        && last.length() + added.length() <= SHORT) {
      return new Rope(halves.left(), last + added, (int) length, codePoints);
    }
    return new Rope(left, right, (int) length, codePoints);
  }

  /** The value that a frame's slot stands for: a rope's string, or else what the slot holds. */
  public static Object flat(Object held, Budget budget) {
    return held instanceof Rope rope ? rope.text(budget) : held;
  }

  private String text(Budget budget) {
    if (content instanceof String known) {
      return known;
    }
    Values.reserveText(length, budget);
    List<String> pieces = new ArrayList<>();
    Deque<Object> waiting = new ArrayDeque<>();
    waiting.push(this);
    while (!waiting.isEmpty()) {
      Object next = waiting.pop();
      Object piece = next instanceof Rope rope ? rope.content : next;
      if (piece instanceof Halves halves) {
        waiting.push(halves.right());
        waiting.push(halves.left());
      } else {
        budget.reserve(Integer.BYTES);
        pieces.add((String) piece);
      }
    }
    String whole = String.join("", pieces);
    content = whole;
    return whole;
  }

  private static int length(Object text) {
    return text instanceof Rope rope ? rope.length : ((String) text).length();
  }

  private static int codePoints(Object text) {
    return text instanceof Rope rope
        ? rope.codePoints
        : ((String) text).codePointCount(0, length(text));
  }
}
