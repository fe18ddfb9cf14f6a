package dev.mom.python;

import dev.mom.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a thread. The engine's own threads, which Python does not know, never ask. */
final class Caller {
  private static final long NANOS_BETWEEN_PULSES = 20_000_000;

  /** A short call polls less often than this, and so reads no clock. */
  private static final int FIRST_POLLS = 8;

  private boolean hasAsked;
  private int polls;
  private long due;
  private @Nullable Question question;

  /** A call of a Python function. Python fetches the arguments, and sends the answer. */
  static final class Question {
    final List<Value> arguments;
    @Nullable Value answer;

    Question(List<Value> arguments) {
      this.arguments = arguments;
    }
  }

  /** Starts a request, and says whether it is the thread's first. */
  boolean begin() {
    boolean first = !hasAsked;
    hasAsked = true;
    polls = 0;
    return first;
  }

  /** Calls a Python function. */
  @Nullable Value ask(Bridge.Callback code, List<Value> arguments) {
    Question outer = question;
    Question own = new Question(arguments);
    question = own;
    try {
      code.call();
      return own.answer;
    } finally {
      question = outer;
    }
  }

  Question question() {
    return Objects.requireNonNull(question);
  }

  /** Whether it is time to let Python run its signal handlers. */
  boolean isSignalCheckDue() {
    if (polls < FIRST_POLLS) {
      if (++polls == FIRST_POLLS) {
        due = System.nanoTime() + NANOS_BETWEEN_PULSES;
      }
      return false;
    }
    if (!hasAsked || System.nanoTime() - due < 0) {
      return false;
    }
    due = System.nanoTime() + NANOS_BETWEEN_PULSES;
    return true;
  }
}
