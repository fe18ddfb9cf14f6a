package dev.mom.engine.value;

import java.util.AbstractList;
import java.util.List;

/** What a script calls a list. {@link Values#list} picks the form that its items allow. */
public abstract sealed class Items permits Vector, MatrixValue, Table, ListValue {
  private boolean spareRoomClaimed;

  public abstract int size();

  /** One item: a matrix's row is a vector, and a table's row is a record. */
  public abstract Object get(int index);

  /** A view of the items. */
  public final List<Object> asList() {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return Items.this.get(index);
      }

      @Override
      public int size() {
        return Items.this.size();
      }
    };
  }

  /** A copy of the items, which must be of this class. */
  public final <T> List<T> asList(Class<T> type) {
    return asList().stream().map(type::cast).toList();
  }

  /**
   * Lets the first caller, and no other, append in place in the spare room after this list's items.
   * That makes appending in a loop take linear time, though no list ever changes.
   */
  final synchronized boolean claimSpareRoom() {
    boolean free = !spareRoomClaimed;
    spareRoomClaimed = true;
    return free;
  }

  /** The room to allot for a list that has grown to this size. */
  static int roomFor(long size) {
    return Values.size(size + Math.min(size / 2 + 4, Math.max(0, Values.MAX_SIZE - size)));
  }
}
