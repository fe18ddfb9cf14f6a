package dev.mom.engine.value;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A list that is no vector, matrix or table. The booleans of a comparison are kept as bits. */
public final class ListValue extends Items {
  private static final Object[] NO_ITEMS = {};

  private final Object[] items;
  private final @Nullable BitSet bits;
  private final int size;
  private final @Nullable Refusal fault;

  public ListValue(Object[] items, int size) {
    this(items, null, size, null);
  }

  private ListValue(Object[] items, @Nullable BitSet bits, int size, @Nullable Refusal fault) {
    this.fault = fault;
    this.items = items;
    this.bits = bits;
    this.size = size;
  }

  /** The booleans that are true at these positions. Takes over the set. */
  public static ListValue ofTruths(BitSet truths, int size) {
    return new ListValue(NO_ITEMS, truths, size, null);
  }

  /**
   * A file's column, with the error that names its first bad cell, if any. Takes over the array.
   */
  public static ListValue ofColumn(Object[] cells, @Nullable Refusal fault) {
    return new ListValue(cells, null, cells.length, fault);
  }

  /** Where numbers are needed, refuses a file's column by the place of its bad cell. */
  public static void refuseBadCell(Object value) {
    if (value instanceof ListValue list && list.fault != null) {
      throw list.fault;
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Object get(int index) {
    return bits == null ? items[index] : (Object) bits.get(index);
  }

  /** Whether each item is a boolean. */
  public boolean isBooleans() {
    for (int i = 0; bits == null && i < size; i++) {
      if (!(items[i] instanceof Boolean)) {
        return false;
      }
    }
    return true;
  }

  /** The positions of the items that are true, in a set that must not be changed. */
  public BitSet truths() {
    if (bits != null) {
      return bits;
    }
    BitSet truths = new BitSet(size);
    for (int i = 0; i < size; i++) {
      truths.set(i, Boolean.TRUE.equals(items[i]));
    }
    return truths;
  }

  ListValue followedBy(Object item, Budget budget) {
    Object[] target = items;
    if (size >= items.length || !claimSpareRoom()) {
      int room = roomFor(size + 1L);
      budget.reserve(Values.ITEM_BYTES * room);
      target = new Object[room];
      System.arraycopy(bits == null ? items : asList().toArray(), 0, target, 0, size);
    }
    target[size] = item;
    return new ListValue(target, size + 1);
  }
}
