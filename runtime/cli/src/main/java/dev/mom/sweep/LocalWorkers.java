package dev.mom.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Runs combinations on this machine. Each thread takes the next one as soon as it is free. */
public final class LocalWorkers implements SweepWorkers {
  private static final int MOST_WAITING_ROWS = 1 << 13;
  private static final long MILLISECONDS_BETWEEN_WRITES = 20;

  private final int count;
  private final BlockingQueue<Row> finished = new ArrayBlockingQueue<>(MOST_WAITING_ROWS);
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  public LocalWorkers(int count) {
    this.count = count;
  }

  @Override
  public void work(Sweep sweep) {
    int started = Math.min(count, sweep.untaken());
    CountDownLatch running = new CountDownLatch(started);
    for (int i = 0; i < started; i++) {
      Thread thread = new Thread(() -> runCombinations(sweep, running), "mom-sweep");
      thread.setDaemon(true);
      thread.start();
    }
    try {
      for (boolean ended = false; !ended; ) {
        long pause = finished.size() < MOST_WAITING_ROWS / 4 ? MILLISECONDS_BETWEEN_WRITES : 0;
        ended = running.await(pause, TimeUnit.MILLISECONDS) || failure.get() != null;
        List<Row> rows = new ArrayList<>();
        finished.drainTo(rows);
        sweep.accept(rows);
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    if (failure.get() instanceof Error error) {
      throw error;
    } else if (failure.get() != null) {
      throw failure.get() instanceof RuntimeException e
          ? e
          : new IllegalStateException(failure.get());
    }
  }

  private void runCombinations(Sweep sweep, CountDownLatch running) {
    try {
      for (int[] next = sweep.take(1); next.length > 0; next = sweep.take(1)) {
        // The last few combinations share out the threads that would be idle.
        finished.put(sweep.runner.row(next[0], Math.max(1, count / (sweep.untaken() + 1))));
      }
    } catch (RuntimeException | Error | InterruptedException e) {
      failure.compareAndSet(null, e);
    } finally {
      running.countDown();
    }
  }
}
