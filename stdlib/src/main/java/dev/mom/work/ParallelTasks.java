package dev.mom.work;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Spreads numbered tasks over threads. */
public final class ParallelTasks {
  private static final ExecutorService POOL = Executors.newCachedThreadPool(daemons("mom-worker"));

  /** About the length of a small task. Falling asleep and waking would take as long again. */
  private static final long SPINNING_NANOS = 150_000;

  private ParallelTasks() {}

  /** Makes threads that do not keep the JVM alive. */
  static ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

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
    others.forEach(ParallelTasks::await);
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    }
    if (failure.get() instanceof Error e) {
      throw e;
    }
  }

  private static void await(CompletableFuture<Void> other) {
    long began = System.nanoTime();
    while (!other.isDone() && System.nanoTime() - began < SPINNING_NANOS) {
      Thread.onSpinWait();
    }
    other.join();
  }

  /**
   * Like {@link #run}, for tasks that each return a step that merges their result. Those steps run
   * one at a time and in the tasks' order, each before its thread takes another task.
   */
  public static void runInOrder(int threads, int tasks, Supplier<IntFunction<Runnable>> worker) {
    Map<Integer, CompletableFuture<Void>> turns = new ConcurrentHashMap<>();
    IntFunction<CompletableFuture<Void>> turnOf =
        task -> turns.computeIfAbsent(task, unused -> new CompletableFuture<>());
    turnOf.apply(0).complete(null);
    run(
        threads,
        tasks,
        () -> {
          IntFunction<Runnable> body = worker.get();
          return task -> {
            try {
              Runnable merge = body.apply(task);
              turnOf.apply(task).join();
              merge.run();
            } finally {
              // A failed task waits its turn too, so that later merges stay in order.
              turnOf.apply(task).join();
              turns.remove(task);
              turnOf.apply(task + 1).complete(null);
            }
          };
        });
  }
}
