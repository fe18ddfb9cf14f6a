package dev.mom.work;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Spreads numbered tasks over threads. */
public final class Workers {
  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "mom-worker");
            thread.setDaemon(true);
            return thread;
          });

  private Workers() {}

  /**
   * Runs tasks 0 to {@code tasks - 1}, handed out in order, and returns when all have ended. The
   * calling thread takes part. The first failure stops the handing out and is thrown here.
   *
   * @param worker called once on each thread, so that it can hold that thread's scratch space
   */
  public static void run(int threads, int tasks, Supplier<IntConsumer> worker) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable share =
        () -> {
          try {
            IntConsumer body = worker.get();
            int task;
            while (failure.get() == null && (task = next.getAndIncrement()) < tasks) {
              body.accept(task);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int thread = 1; thread < Math.min(threads, tasks); thread++) {
      others.add(CompletableFuture.runAsync(share, POOL));
    }
    share.run();
    others.forEach(CompletableFuture::join);
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    }
    if (failure.get() instanceof Error e) {
      throw e;
    }
  }
}
