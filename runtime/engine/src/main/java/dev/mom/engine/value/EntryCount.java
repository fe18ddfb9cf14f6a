package dev.mom.engine.value;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.IdentityHashMap;

/**
 * Counts a value's entries as if it were written out. Shared items and a sparse matrix's zeros take
 * no memory, so a small value can have more entries than any walk would get through.
 */
public final class EntryCount {
  private static final int VISITS_PER_POLL = 1024;

  /** A shorter walk is not worth counting for. */
  private static final int LONG_WALK = 1 << 20;

  /** A smaller part is cheaper to count again than to remember. */
  private static final int WORTH_REMEMBERING = 64;

  private final IdentityHashMap<Object, Long> counted = new IdentityHashMap<>();
  private final Budget budget;

  private EntryCount(Budget budget) {
    this.budget = budget;
  }

  /**
   * Code that walks through {@code whole} calls this at each entry, counting from 1. It polls the
   * budget, and refuses the value if the walk would be too long.
   */
  public static void visit(long entry, Object whole, Budget budget) {
    if (entry % VISITS_PER_POLL == 0) {
      budget.poll();
      if (entry == LONG_WALK) {
        require(whole, budget);
      }
    }
  }

  /** Refuses a value with more entries than a list may hold. */
  public static void require(Object value, Budget budget) {
    new EntryCount(budget).of(value);
  }

  private long of(Object value) {
    if (!(value instanceof Items || value instanceof RecordValue)) {
      return 1;
    }
    Long known = counted.get(value);
    if (known != null) {
      return known;
    }
    long count = count(value);
    if (count > Values.MAX_SIZE) {
      throw new Refusal(
          "written out, this value has more than " + Values.MAX_SIZE + " entries",
          "an item counts each time that it occurs, and so does each zero of a sparse matrix");
    } else if (count >= WORTH_REMEMBERING) {
      budget.poll();
      counted.put(value, count);
    }
    return count;
  }

  private long count(Object value) {
    long count = 1;
    if (value instanceof RecordValue record) {
      for (int i = 0; i < record.fieldNames().size(); i++) {
        count += of(record.get(i));
      }
    } else if (value instanceof MatrixValue matrix) {
      count = (long) matrix.size() * matrix.columns();
    } else if (value instanceof Vector vector) {
      count = vector.size();
    } else if (value instanceof Table table) {
      count =
          table.source() != null
              ? (long) table.size() * table.fieldNames().size()
              : table.columns().stream().mapToLong(this::of).sum();
    } else if (value instanceof ListValue list) {
      for (int i = 0; i < list.size(); i++) {
        count += of(list.get(i));
      }
    }
    return count;
  }
}
