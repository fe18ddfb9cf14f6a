package dev.mom.engine.operation;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Makes and uses lists of booleans, such as {@code x > 0} gives. */
public final class BooleanLists {
  private static final double[] ONE = {1};

  private BooleanLists() {}

  /** {@link Arithmetic#apply} for a comparison, with true and false in place of 1 and 0. */
  public static Object compare(Op op, Object a, Object b, Budget budget) {
    if ((a instanceof Vector ? a : b) instanceof Vector vector
        && fits(a, vector.size())
        && fits(b, vector.size())) {
      return list(
          Entrywise.compare(op, entries(a), entries(b), vector.size(), budget), vector.size());
    }
    return of(Arithmetic.apply(op, a, b, budget), budget);
  }

  /** Whether a value is a number, or a vector of this size. */
  public static boolean fits(Object value, int size) {
    return value instanceof Double || (value instanceof Vector vector && vector.size() == size);
  }

  private static double[] entries(Object flat) {
    return flat instanceof Vector vector ? vector.array() : new double[] {(Double) flat};
  }

  /** Entry by entry, "and" for {@link Op#MIN}, "or" for {@link Op#MAX}, or {@link Op#EQUAL}. */
  public static Object connect(Op op, Object a, Object b, Budget budget) {
    if (a instanceof ListValue list && list.isBooleans()) {
      int size = list.size();
      if (b instanceof ListValue other && other.size() == size && other.isBooleans()) {
        return connect(op, list.truths(), other.truths(), size, budget);
      } else if (b instanceof Boolean truth) {
        BitSet everywhere = new BitSet();
        everywhere.set(0, size, truth);
        return connect(op, list.truths(), everywhere, size, budget);
      }
    }
    Object left = Arithmetic.counted(a, budget);
    return of(Arithmetic.apply(op, left, Arithmetic.counted(b, budget), budget), budget);
  }

  private static Items connect(Op op, BitSet a, BitSet b, int size, Budget budget) {
    budget.reserve(size / Byte.SIZE + Values.ITEM_BYTES);
    // Cloning would trim the original, which other threads may be reading.
    BitSet result = new BitSet(size);
    result.or(a);
    switch (op) {
      case MIN -> result.and(b);
      case MAX -> result.or(b);
      default -> {
        result.xor(b);
        result.flip(0, size);
      }
    }
    return list(result, size);
  }

  /** Turns ones and zeros, alone or in lists, into true and false. */
  private static Object of(Object numbers, Budget budget) {
    if (numbers instanceof Vector flags) {
      return list(
          Entrywise.compare(Op.EQUAL, flags.array(), ONE, flags.size(), budget), flags.size());
    } else if (numbers instanceof Items items) {
      List<Object> truths = new ArrayList<>();
      for (Object item : items.asList()) {
        budget.reserve(Long.BYTES);
        truths.add(of(item, budget));
      }
      return Values.items(truths, budget);
    }
    return numbers instanceof Double number ? (Object) (number != 0) : numbers;
  }

  private static Items list(BitSet truths, int size) {
    return size == 0 ? Vector.EMPTY : ListValue.ofTruths(truths, size);
  }

  /** The ones and zeros for a list of booleans. */
  public static Vector asNumbers(ListValue truths, Budget budget) {
    return where(truths, 1.0, 0.0, budget);
  }

  /** Chooses entry by entry between two values, each of which {@link #fits} the list. */
  public static Vector where(ListValue truths, Object yes, Object no, Budget budget) {
    double[] chosen = Values.numbers(truths.size(), budget);
    if (no instanceof Vector vector) {
      System.arraycopy(vector.array(), 0, chosen, 0, chosen.length);
    } else {
      Arrays.fill(chosen, (Double) no);
    }
    double[] taken = entries(yes);
    long[] words = truths.truths().toLongArray();
    for (int word = 0; word < words.length; word++) {
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        int at = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        chosen[at] = taken[taken.length == 1 ? 0 : at];
      }
    }
    return new Vector(chosen);
  }

  /** The positions at which a list of booleans is true. */
  public static int[] positions(ListValue list, Budget budget) {
    BitSet truths = list.truths();
    int count = truths.cardinality();
    budget.reserve((long) Integer.BYTES * count);
    int[] positions = new int[count];
    long[] words = truths.toLongArray();
    for (int word = 0, next = 0; word < words.length; word++) {
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        positions[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    return positions;
  }
}
