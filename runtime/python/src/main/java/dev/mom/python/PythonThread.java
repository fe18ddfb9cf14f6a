package dev.mom.python;

import dev.mom.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bridge's state for one thread. The engine's workers send no requests, so they never call
 * Python.
 */
final class PythonThread {
  /** Ctrl-C still feels immediate, and the checks take no noticeable time. */
  private static final long NANOS_BETWEEN_SIGNAL_CHECKS = 20_000_000;

  /** A short call polls less often than this, and so reads no clock. */
  private static final int FIRST_POLLS = 8;

  private boolean hasSentRequest;
  private int polls;
  private long due;
  private @Nullable PendingCall pendingCall;

  /** A call of a Python function. Python fetches the arguments, and sends the answer. */
  static final class PendingCall {
    final List<Value> arguments;
    @Nullable Value answer;

    /** Whether the function raised an ordinary exception, which a search may pass over. */
    boolean failed;

    PendingCall(List<Value> arguments) {
      this.arguments = arguments;
    }
  }

  /** Carries Ctrl-C or an exit out of a callback. It is an Error so that no search catches it. */
  static final class Interruption extends Error {
    private static final long serialVersionUID = 1;
    final RuntimeException raised;

    Interruption(RuntimeException raised) {
      super(null, null, false, false);
      this.raised = raised;
    }
  }

  /** Starts a request, and says whether it is the thread's first. */
  boolean beginRequest() {
    boolean first = !hasSentRequest;
    hasSentRequest = true;
    polls = 0;
    return first;
  }

  /** Calls a Python function. */
  @Nullable Value call(Bridge.Callback code, List<Value> arguments) {
    PendingCall outer = pendingCall;
    PendingCall own = new PendingCall(arguments);
    pendingCall = own;
    try {
      code.call();
      return own.answer;
    } catch (RuntimeException raised) {
      if (own.failed) {
        throw raised;
      }
      throw new Interruption(raised);
    } finally {
      pendingCall = outer;
    }
  }

  PendingCall pendingCall() {
    return Objects.requireNonNull(pendingCall);
  }

  /** Whether it is time to let Python run its signal handlers. */
  boolean isSignalCheckDue() {
    if (polls < FIRST_POLLS) {
      if (++polls == FIRST_POLLS) {
        due = System.nanoTime() + NANOS_BETWEEN_SIGNAL_CHECKS;
      }
      return false;
    }
    if (!hasSentRequest || System.nanoTime() - due < 0) {
      return false;
    }
    due = System.nanoTime() + NANOS_BETWEEN_SIGNAL_CHECKS;
    return true;
  }
}
