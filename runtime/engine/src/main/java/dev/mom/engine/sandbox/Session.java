package dev.mom.engine.sandbox;

import dev.mom.engine.message.Wording;
import dev.mom.work.Budget;
import dev.mom.work.Stopped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run for a host: its limits, the files that it may use, and where its output goes. */
public final class Session implements Budget {
  /** The host's side of a session. */
  public interface Listener {
    default boolean isCancelled() {
      return false;
    }

    default void print(Object value) {}

    default void madeFigure(Object figure) {}

    default void progress(String task, double fraction) {}

    /** Where data is kept from run to run, if it is. */
    default @Nullable DataCache data() {
      return null;
    }
  }

  /** Filling this many bytes takes about as long as a hundred polls. */
  private static final long WORTH_A_POLL = 4096;

  private final Limits limits;
  private final FileAccess files;
  private final Listener listener;
  private final long started;
  private final MemoryWatch memory;
  private final DeepStack deepStack;

  /**
   * The bytes reserved since the last poll that they caused. A race between threads only delays a
   * poll.
   */
  private long unpolled;

  public Session(Limits limits, FileAccess files, Listener listener) {
    this.limits = limits;
    this.files = files;
    this.listener = listener;
    this.started = limits.nanos() == Limits.NONE ? 0 : System.nanoTime();
    this.memory = new MemoryWatch(limits.bytes());
    this.deepStack = new DeepStack(listener);
  }

  /** A session for work that no host has asked for: it has no files and no output. */
  public static Session bare() {
    return new Session(
        new Limits(Limits.NONE, Limits.NONE, Limits.USUAL_DEPTH, 1),
        new FileAccess(null, List.of(), List.of(), null),
        new Listener() {});
  }

  @Override
  public void poll() {
    if (listener.isCancelled() || deepStack.isCancelled()) {
      throw new Stopped(Stopped.Reason.CANCELLED, "the run was cancelled");
    }
    if (limits.nanos() != Limits.NONE && System.nanoTime() - started > limits.nanos()) {
      String seconds = Wording.number(limits.nanos() / 1e9);
      throw new Stopped(Stopped.Reason.TIME, "the run passed its time limit of " + seconds + " s");
    }
    memory.poll();
  }

  @Override
  public void reserve(long bytes) {
    unpolled += bytes;
    if (unpolled >= WORTH_A_POLL) {
      unpolled = 0;
      poll();
    }
    memory.reserve(bytes);
  }

  @Override
  public int threads() {
    return limits.threads();
  }

  @Override
  public void progress(String task, double fraction) {
    listener.progress(task, fraction);
  }

  public void print(Object value) {
    deepStack.onHostThread(
        () -> {
          listener.print(value);
          return value;
        });
  }

  public void madeFigure(Object figure) {
    deepStack.onHostThread(
        () -> {
          listener.madeFigure(figure);
          return figure;
        });
  }

  public MemoryWatch memory() {
    return memory;
  }

  public Limits limits() {
    return limits;
  }

  public @Nullable DataCache data() {
    return listener.data();
  }

  public FileAccess files() {
    return files;
  }

  public DeepStack deepStack() {
    return deepStack;
  }
}
