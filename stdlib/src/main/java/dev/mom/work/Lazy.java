package dev.mom.work;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A costly result that is found on first need, and kept. Safe to share among threads. */
public final class Lazy<T> {
  private final Function<Budget, T> find;
  private volatile @Nullable T result;

  public Lazy(Function<Budget, T> find) {
    this.find = find;
  }

  /** No lock is held, as a thread that waited for one could not be cancelled. */
  public T get(Budget budget) {
    T known = result;
    if (known == null) {
      known = find.apply(budget);
      result = known;
    }
    return known;
  }
}
