package dev.mom.engine.sandbox;

import dev.mom.engine.message.Wording;
import dev.mom.work.Stopped;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run's live data to a limit. Two numbers bound that data from above. One is the run's
 * charge: what its threads have reserved, less the garbage that the interpreter has found. The
 * other is the heap's growth, which takes in the host's threads too. A run is stopped only when
 * both pass the limit, and the heap is measured only when the charge does.
 */
public final class MemoryWatch {
  /** Runs that reserve less than this never ask the JVM about its heap, which is slow. */
  private static final long SMALL = 1 << 16;

  /** A run that makes garbage fast gets this many times a collection's length before the next. */
  private static final int PAUSE_FACTOR = 5;

  private static final long LONGEST_PAUSE_NANOS = 50_000_000;

  /** In a fuller heap the collector can run for minutes before the JVM gives up. */
  private static final double FULLEST = 0.9;

  /** Named here so that its class is ready early: a full heap has no room to initialize it. */
  private static final Stopped.Reason MEMORY = Stopped.Reason.MEMORY;

  /** A host's short calls poll less often than this, and so are spared a weak reference. */
  private static final int FIRST_POLLS = 8;

  private final long limit;
  private final AtomicLong reserved = new AtomicLong();

  /**
   * Only the interpreter's thread changes it. A stale value only makes a worker look at the heap.
   */
  private long refunded;

  /** A stale value only moves a look, and a volatile one would slow the start of each run. */
  private long nextLook;

  private long baseline = -1;
  private long lastCollection;
  private long pause;
  private int polls;

  /** The next collection clears it. */
  private volatile @Nullable WeakReference<Object> sinceCollection;

  MemoryWatch(long limit) {
    this.limit = limit;
    this.nextLook = Math.min(limit, SMALL);
  }

  void reserve(long bytes) {
    if (bytes > SMALL && bytes > Runtime.getRuntime().maxMemory()) {
      throw tooMuch(bytes, "the Java heap of", Runtime.getRuntime().maxMemory());
    }
    if (limit != Limits.NONE && reserved.addAndGet(bytes) > nextLook) {
      look(bytes);
    }
  }

  /** The bytes that the run may still hold. It stays 0 in a run without a limit. */
  public long charge() {
    return reserved.get() - refunded;
  }

  /** All that the run has reserved, garbage included. */
  public long reserved() {
    return reserved.get();
  }

  /** Takes bytes that have become garbage off the charge, or puts them back if negative. */
  public void refund(long bytes) {
    refunded += bytes;
  }

  /** Stops a run without a limit when a collection has left the heap nearly full. */
  void poll() {
    if (polls < FIRST_POLLS) {
      polls++;
      return;
    }
    WeakReference<Object> marker = sinceCollection;
    if (limit != Limits.NONE || (marker != null && !marker.refersTo(null))) {
      return;
    }
    if (marker != null && isHeapFull()) {
      // That collection may have taken only young garbage.
      System.gc();
      if (isHeapFull()) {
        throw new Stopped(MEMORY, "the Java heap is full");
      }
    }
    sinceCollection = new WeakReference<>(new Object());
  }

  private static boolean isHeapFull() {
    return used() > FULLEST * Runtime.getRuntime().maxMemory();
  }

  private synchronized void look(long wanted) {
    if (wanted > limit) {
      throw tooMuch(wanted, "its memory limit of", limit);
    }
    if (baseline < 0) {
      baseline = used();
    }
    long live = charge();
    if (live > limit) {
      if (growth() + wanted > limit) {
        if (pause > 0 && System.nanoTime() - lastCollection < pause) {
          nextLook = reserved.get() + SMALL;
          return;
        }
        collect();
      }
      live = Math.min(live, growth() + wanted);
      if (live > limit) {
        throw tooMuch(live, "its memory limit of", limit);
      }
    }
    // A run that lives just under its limit must not pay a collection for each allocation.
    nextLook = reserved.get() + Math.max(limit - live, limit / 8);
  }

  private void collect() {
    long before = System.nanoTime();
    System.gc();
    lastCollection = System.nanoTime();
    // A collection that took the host's garbage out of the baseline says nothing about the run.
    pause =
        used() < baseline
            ? 0
            : Math.min(PAUSE_FACTOR * (lastCollection - before), LONGEST_PAUSE_NANOS);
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
        MEMORY,
        "the run needs " + mebibytes(bytes) + ", more than " + what + " " + mebibytes(most));
  }

  private static String mebibytes(long bytes) {
    return Wording.number(Math.ceil(bytes / 0x1p20 * 10) / 10) + " MiB";
  }
}
