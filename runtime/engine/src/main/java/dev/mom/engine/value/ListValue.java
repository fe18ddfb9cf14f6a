package dev.mom.engine.value;

import dev.mom.work.Budget;

/** A list that is no vector, matrix or table. */
public final class ListValue extends Items {
  private final Object[] items;
  private final int size;

  ListValue(Object[] items, int size) {
    this.items = items;
    this.size = size;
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
    if (size == items.length || !takeTail()) {
      int room = roomFor(size + 1L);
      budget.reserve(Values.ITEM_BYTES * room);
      target = new Object[room];
      System.arraycopy(items, 0, target, 0, size);
    }
    target[size] = item;
    return new ListValue(target, size + 1);
  }
}
