package dev.mom.data;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/** Names made on demand, because sparse data can have millions of columns. */
final class NumberedNames extends AbstractList<String> implements RandomAccess {
  private final String prefix;
  private final int size;

  NumberedNames(String prefix, int size) {
    this.prefix = prefix;
    this.size = size;
  }

  @Override
  public String get(int index) {
    return prefix + Objects.checkIndex(index, size);
  }

  @Override
  public int size() {
    return size;
  }
}
