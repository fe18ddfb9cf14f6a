package dev.mom.engine.sandbox;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a deep recursion go on in a thread with a large stack, as a host's thread has room for only
 * some hundreds of calls. The host's thread waits, and runs the host's own code meanwhile.
 */
public final class DeepStack {
  /** The stack that is allowed for one call of a script, with the expressions in it. */
  private static final long BYTES_PER_CALL = 4 << 10;

  /** The calls that a host's thread takes: three quarters of the JVM's usual mebibyte of stack. */
  public static final int HOST_CALLS = 192;

  /** The deepest recursion that a host may allow. Only the stack that is used takes memory. */
  public static final int MOST_CALLS = 100_000;

  private static final long MILLIS_BETWEEN_POLLS = 20;

  private final Session.Listener listener;
  private volatile @Nullable Thread deepThread;
  private volatile @Nullable BlockingQueue<Runnable> forHost;
  private volatile boolean cancelled;

  /** An idle thread is kept for a second, as a loop may start one deep recursion after another. */
  private static final class Pool {
    static final Executor THREADS =
        new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Pool::thread);

    private static Thread thread(Runnable task) {
      Thread thread = new Thread(null, task, "mom-deep", MOST_CALLS * BYTES_PER_CALL, false);
      thread.setDaemon(true);
      return thread;
    }
  }

  DeepStack(Session.Listener listener) {
    this.listener = listener;
  }

  private boolean isCurrent() {
    return Thread.currentThread().equals(deepThread);
  }

  /** Runs the code with room for the deepest recursion that the limits allow. */
  public <T> T run(Supplier<T> code) {
    if (isCurrent()) {
      return code.get();
    }
    BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    forHost = requests;
    CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> asDeep(code), Pool.THREADS);
    CompletableFuture<T> unused = result.whenComplete((value, failure) -> requests.add(() -> {}));
    boolean interrupted = false;
    while (!result.isDone()) {
      try {
        Runnable request = requests.poll(MILLIS_BETWEEN_POLLS, TimeUnit.MILLISECONDS);
        if (request != null) {
          request.run();
        } else if (listener.isCancelled()) {
          // Some hosts can report a cancellation only on their own thread.
          cancelled = true;
        }
      } catch (InterruptedException e) {
        interrupted = true;
        cancelled = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return join(result);
  }

  private <T> T asDeep(Supplier<T> code) {
    deepThread = Thread.currentThread();
    try {
      return code.get();
    } finally {
      deepThread = null;
    }
  }

  /** Runs the code on the thread that started the work. */
  public <T> T onHostThread(Supplier<T> code) {
    BlockingQueue<Runnable> requests = forHost;
    return requests != null && isCurrent()
        ? join(CompletableFuture.supplyAsync(code, requests::add))
        : code.get();
  }

  /** Whether the host's thread saw a cancellation while it waited. */
  boolean isCancelled() {
    return cancelled;
  }

  private static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException wrapped) {
      if (wrapped.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
    }
  }
}
