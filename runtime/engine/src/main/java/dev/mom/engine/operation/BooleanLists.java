package dev.mom.engine.operation;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.work.Budget;

/** Turns a list of booleans, such as {@code x > 0} gives, into ones and zeros, and back. */
public final class BooleanLists {
  /** A table avoids a branch, which the processor would often mispredict on random entries. */
  private static final Object[] BY_NUMBER = {false, true};

  private BooleanLists() {}

  /** The booleans for a vector of ones and zeros. */
  public static Items of(Vector flags, Budget budget) {
    budget.reserve((long) Long.BYTES * flags.size());
    Object[] truths = new Object[flags.size()];
    for (int i = 0; i < truths.length; i++) {
      truths[i] = BY_NUMBER[(int) flags.at(i)];
    }
    return truths.length == 0 ? Vector.EMPTY : new ListValue(truths, truths.length);
  }

  /** Whether each item is a boolean. */
  public static boolean areAll(ListValue list) {
    for (int i = 0; i < list.size(); i++) {
      if (!(list.get(i) instanceof Boolean)) {
        return false;
      }
    }
    return true;
  }

  /** The ones and zeros for a list of booleans. */
  public static Vector asNumbers(ListValue truths, Budget budget) {
    double[] flags = Values.numbers(truths.size(), budget);
    for (int i = 0; i < flags.length; i++) {
      flags[i] = (Boolean) truths.get(i) ? 1 : 0;
    }
    return new Vector(flags);
  }
}
