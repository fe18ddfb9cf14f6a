package dev.mom.engine.sandbox;

import dev.mom.engine.value.Words;
import dev.mom.work.Stopped;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Holds a run's live data to a limit. What a run has reserved bounds its live data from above at no
 * cost. Only when that bound passes the limit is the heap's growth measured.
 */
final class MemoryWatch {
  /** Runs that reserve less than this never ask the JVM about its heap, which is slow. */
  private static final long SMALL = 1 << 16;

  /** A run that makes garbage fast gets this many times a collection's length before the next. */
  private static final int PAUSE_FACTOR = 5;

  private static final long LONGEST_PAUSE_NANOS = 50_000_000;

  private final long limit;
  private final AtomicLong bound = new AtomicLong();
  private volatile long nextLook;
  private long baseline = -1;
  private long lastCollection;
  private long pause;

  MemoryWatch(long limit) {
    this.limit = limit;
    this.nextLook = Math.min(limit, SMALL);
  }

  void reserve(long bytes) {
    if (bytes > SMALL && bytes > Runtime.getRuntime().maxMemory()) {
      throw tooMuch(bytes, "the Java heap of", Runtime.getRuntime().maxMemory());
    }
    if (limit != Limits.NONE && bound.addAndGet(bytes) > nextLook) {
      look(bytes);
    }
  }

  private synchronized void look(long wanted) {
    if (wanted > limit) {
      throw tooMuch(wanted, "its memory limit of", limit);
    }
    nextLook = limit;
    if (bound.get() > limit && baseline >= 0) {
      if (growth() + wanted > limit) {
        if (pause > 0 && System.nanoTime() - lastCollection < pause) {
          nextLook = bound.get() + SMALL;
          return;
        }
        collect();
      }
      long live = growth() + wanted;
      if (live > limit) {
        throw tooMuch(live, "its memory limit of", limit);
      }
      bound.set(live);
      // A run that lives just under its limit must not pay a collection for each allocation.
      nextLook = Math.max(limit, live + limit / 8);
    } else if (baseline < 0) {
      baseline = used();
    }
  }

  private void collect() {
    long before = System.nanoTime();
    System.gc();
    lastCollection = System.nanoTime();
    pause = Math.min(PAUSE_FACTOR * (lastCollection - before), LONGEST_PAUSE_NANOS);
  }

  /** The baseline may have counted garbage, so it falls whenever the heap is seen to hold less. */
  private long growth() {
    long used = used();
    baseline = Math.min(baseline, used);
    return used - baseline;
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static Stopped tooMuch(long bytes, String what, long most) {
    return new Stopped(
        Stopped.Reason.MEMORY,
        "the run needs " + mebibytes(bytes) + ", more than " + what + " " + mebibytes(most));
  }

  private static String mebibytes(long bytes) {
    return Words.number(Math.ceil(bytes / 0x1p20 * 10) / 10) + " MiB";
  }
}
