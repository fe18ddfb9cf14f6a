package dev.mom;

import dev.mom.engine.compiler.Prelude;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.fault.Faults;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.sandbox.DataCache;
import dev.mom.engine.sandbox.Limits;
import dev.mom.engine.sandbox.Session;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs work for the program that embeds Mom: sets the limits, forwards output, and turns faults
 * into {@link MomException}.
 */
final class Host {
  final Mom mom;
  final HostValues values = new HostValues(this);
  volatile Consumer<Value> printer;
  volatile Progress progress;
  volatile boolean cancelled;
  volatile Limits limits;

  Host(Mom mom) {
    this.mom = mom;
    this.printer = mom.printer;
    this.progress = mom.progress;
    this.limits = mom.limits;
  }

  static MomException error(String message) {
    return MomException.of(List.of(new Fault(null, message)));
  }

  Value value(Function<RunState, Object> work) {
    return new Value(enter(work), this);
  }

  /** Does some work under fresh limits. */
  <T> T enter(Function<RunState, T> work) {
    Listener listener = new Listener();
    try {
      return work.apply(new RunState(new Session(limits, mom.files, listener), Prelude::get));
    } catch (Faults faults) {
      listener.rethrow();
      throw MomException.of(faults.all());
    } catch (Fault | Refusal | Stopped | StackOverflowError | OutOfMemoryError failure) {
      listener.rethrow();
      throw MomException.of(List.of(Fault.of(null, failure)));
    }
  }

  private final class Listener implements Session.Listener {
    private final long cancellations = mom.cancellations.get();
    private final Thread caller = Thread.currentThread();

    /** What the {@code cancelWhen} condition threw. It is rethrown once the run has stopped. */
    private volatile @Nullable Throwable thrown;

    /**
     * Remembers a cancellation for all threads. The caller's interrupt flag is not enough, as it is
     * cleared while the caller waits for the workers.
     */
    private volatile boolean sawCancellation;

    @Override
    public boolean isCancelled() {
      if (cancelled
          || sawCancellation
          || mom.cancellations.get() != cancellations
          || caller.isInterrupted()
          || askHost()) {
        sawCancellation = true;
        return true;
      }
      return false;
    }

    private boolean askHost() {
      try {
        return mom.cancelWhen.getAsBoolean();
      } catch (RuntimeException | Error e) {
        thrown = e;
        return true;
      }
    }

    void rethrow() {
      if (thrown instanceof RuntimeException e) {
        throw e;
      } else if (thrown instanceof Error e) {
        throw e;
      }
    }

    @Override
    public @Nullable DataCache data() {
      return mom.data;
    }

    @Override
    public void print(Object value) {
      printer.accept(new Value(value, Host.this));
    }

    @Override
    public void madeFigure(Object figure) {
      mom.figureReceiver.accept(new Value(figure, Host.this));
    }

    @Override
    public synchronized void progress(String task, double fraction) {
      progress.report(task, fraction);
    }
  }
}
