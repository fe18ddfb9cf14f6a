package dev.mom.engine.sandbox;

import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a deep recursion go on in a thread with a large stack, as a host's thread has room for only
 * some hundreds of calls. The host's thread waits, and runs the host's own code meanwhile.
 */
public final class DeepStack {
  /** Ample for a call and the expressions in it. Only the stack that is used takes memory. */
  private static final long BYTES_PER_CALL = 8 << 10;

  private static final long MOST_BYTES = 1L << 30;

  private final int calls;
  private volatile @Nullable Thread deepThread;
  private volatile @Nullable BlockingQueue<Runnable> forHost;

  DeepStack(int calls) {
    this.calls = calls;
  }

  /** Whether the current thread is the one with the large stack. */
  public boolean isCurrent() {
    return Thread.currentThread().equals(deepThread);
  }

  /** Runs the code with room for the deepest recursion that the limits allow. */
  public <T> T run(Supplier<T> code) {
    BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    Executor deep =
        task -> {
          Runnable thenWake =
              () -> {
                task.run();
                requests.add(() -> {});
              };
          long bytes = Math.min(MOST_BYTES, (calls + 1024) * BYTES_PER_CALL);
          Thread thread = new Thread(null, thenWake, "mom-deep", bytes);
          thread.setDaemon(true);
          forHost = requests;
          deepThread = thread;
          thread.start();
        };
    CompletableFuture<T> result = CompletableFuture.supplyAsync(code, deep);
    boolean interrupted = false;
    while (!result.isDone()) {
      try {
        requests.take().run();
      } catch (InterruptedException e) {
        interrupted = true;
        Objects.requireNonNull(deepThread).interrupt();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return join(result);
  }

  /** Runs the code on the thread that started the work. */
  public <T> T onHostThread(Supplier<T> code) {
    BlockingQueue<Runnable> requests = forHost;
    return requests != null && isCurrent()
        ? join(CompletableFuture.supplyAsync(code, requests::add))
        : code.get();
  }

  /** Whether the host's thread was interrupted while it waited. */
  boolean isInterrupted() {
    Thread thread = deepThread;
    return thread != null && thread.isInterrupted();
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
