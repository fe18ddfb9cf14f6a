package dev.mom.engine.value;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import org.jspecify.annotations.Nullable;

/** A list that is no vector, matrix or table. */
public final class ListValue extends Items {
  private final Object[] items;
  private final int size;
  private final @Nullable Refusal fault;

  public ListValue(Object[] items, int size) {
    this(items, size, null);
  }

  private ListValue(Object[] items, int size, @Nullable Refusal fault) {
    this.fault = fault;
    this.items = items;
    this.size = size;
  }

  /**
   * A file's column, with the error that names its first bad cell, if any. Takes over the array.
   */
  public static ListValue ofColumn(Object[] cells, @Nullable Refusal fault) {
    return new ListValue(cells, cells.length, fault);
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
    return items[index];
  }

  ListValue followedBy(Object item, Budget budget) {
    Object[] target = items;
    if (size == items.length || !claimSpareRoom()) {
      int room = roomFor(size + 1L);
      budget.reserve(Values.ITEM_BYTES * room);
      target = new Object[room];
      System.arraycopy(items, 0, target, 0, size);
    }
    target[size] = item;
    return new ListValue(target, size + 1);
  }
}
