package dev.mom.linalg;

import dev.mom.work.Budget;

/** Puts numbers in order by a radix sort, which is several times as fast as comparing them. */
public final class RadixSort {
  private static final int FEW = 24;

  /** More buckets than 2 to this power would not stay in the cache. */
  private static final int MOST_BITS = 11;

  private static final int BETWEEN_POLLS = 1 << 16;

  private final long[] keys;
  private final int[] places;
  private final long[] spareKeys;
  private final int[] sparePlaces;
  private final Budget budget;

  private RadixSort(double[] numbers, Budget budget) {
    this.budget = budget;
    budget.reserve(24L * numbers.length);
    keys = new long[numbers.length];
    places = new int[numbers.length];
    spareKeys = new long[numbers.length];
    sparePlaces = new int[numbers.length];
    for (int i = 0; i < keys.length; i++) {
      // Adding 0 makes -0 tie with 0. The bits of negative numbers run backward.
      long bits = Double.doubleToLongBits(numbers[i] + 0.0);
      keys[i] = bits ^ ((bits >> 63) >>> 1);
      places[i] = i;
    }
  }

  /** The positions of the numbers, from the least up. Ties keep their order, and NaN comes last. */
  public static int[] of(double[] numbers, Budget budget) {
    RadixSort ordering = new RadixSort(numbers, budget);
    ordering.sort(0, numbers.length);
    return ordering.places;
  }

  private void sort(int from, int to) {
    if (to - from <= FEW) {
      insert(from, to);
      return;
    }
    long least = keys[from];
    long most = least;
    for (int i = from; i < to; i++) {
      least = keys[i] < least ? keys[i] : least;
      most = keys[i] > most ? keys[i] : most;
    }
    if (least == most) {
      return;
    }
    int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - bits);
    int start = from;
    for (int end : distribute(from, to, least, shift, 1 << bits)) {
      if (end - start > FEW) {
        sort(start, end);
      } else if (end - start > 1) {
        insert(start, end);
      }
      start = end;
    }
  }

  /** Moves the keys into buckets of equal width, and gives where each ends. */
  private int[] distribute(int from, int to, long least, int shift, int buckets) {
    int[] next = new int[buckets + 1];
    next[0] = from;
    for (int i = from; i < to; i++) {
      next[1 + (int) ((keys[i] - least) >>> shift)]++;
    }
    for (int bucket = 0; bucket < buckets; bucket++) {
      next[bucket + 1] += next[bucket];
    }
    for (int i = from; i < to; i++) {
      if (i % BETWEEN_POLLS == 0) {
        budget.poll();
      }
      int at = next[(int) ((keys[i] - least) >>> shift)]++;
      spareKeys[at] = keys[i];
      sparePlaces[at] = places[i];
    }
    System.arraycopy(spareKeys, from, keys, from, to - from);
    System.arraycopy(sparePlaces, from, places, from, to - from);
    return next;
  }

  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int place = places[i];
      int at = i;
      for (; at > from && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        places[at] = places[at - 1];
      }
      keys[at] = key;
      places[at] = place;
    }
  }
}
