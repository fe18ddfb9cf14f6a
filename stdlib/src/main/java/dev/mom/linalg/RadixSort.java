package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;

/** Puts numbers in order by a radix sort, which is several times as fast as comparing them. */
public final class RadixSort {
  private static final int FEW = 24;

  /** More buckets than 2 to this power would not stay in the cache. */
  private static final int MOST_BITS = 11;

  private static final int BETWEEN_POLLS = 1 << 16;

  /** Fewer numbers do not repay waking another thread. */
  private static final int WORTH_THREADS = 1 << 15;

  private static final int BUCKETS_PER_TASK = 16;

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
    ordering.sort(0, numbers.length, numbers.length < WORTH_THREADS ? 1 : budget.threads());
    return ordering.places;
  }

  private void sort(int from, int to, int threads) {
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
    int[] ends = distribute(from, to, least, shift, 1 << bits);
    if (threads == 1) {
      sortBuckets(from, ends, 0, 1 << bits);
      return;
    }
    ParallelTasks.run(
        threads,
        (1 << bits) / BUCKETS_PER_TASK,
        () ->
            task -> {
              int first = task * BUCKETS_PER_TASK;
              sortBuckets(first == 0 ? from : ends[first - 1], ends, first, BUCKETS_PER_TASK);
            });
  }

  /** One pass of insertion serves all the small buckets, as no key has to leave its own. */
  private void sortBuckets(int from, int[] ends, int first, int count) {
    int start = from;
    int unsorted = from;
    for (int bucket = first; bucket < first + count; bucket++) {
      int end = ends[bucket];
      if (end - start > FEW) {
        insert(unsorted, start);
        sort(start, end, 1);
        unsorted = end;
      }
      start = end;
    }
    insert(unsorted, start);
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
