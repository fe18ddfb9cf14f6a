package dev.mom.python;

import dev.mom.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a thread. The engine's own threads, which Python does not know, never ask. */
final class Caller {
  private static final long NANOS_BETWEEN_PULSES = 20_000_000;
  private static final long NANOS_IN_A_HURRY = 20_000;

  /** A short call polls less often than this, and so reads no clock. */
  private static final int FIRST_POLLS = 8;

  private boolean hasAsked;
  private boolean hurried;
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

  /** Ends hurried work that would call Python. As an error, it is no fault of any script. */
  static final class Unwanted extends Error {
    private static final long serialVersionUID = 1;
  }

  /** Starts a request, and says whether it is the thread's first. */
  boolean begin() {
    boolean first = !hasAsked;
    hasAsked = true;
    polls = 0;
    return first;
  }

  /** Starts or ends work that nobody has asked for, which is cancelled unless it is quick. */
  void hurry(boolean fromNowOn) {
    hurried = fromNowOn;
    polls = 0;
  }

  /** Calls a Python function. */
  @Nullable Value ask(Bridge.Callback code, List<Value> arguments) {
    if (hurried) {
      throw new Unwanted();
    }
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

  /** Gives Python a pulse if one is due, and says whether to cancel the work. */
  boolean poll(Bridge.Python python) {
    if (polls < FIRST_POLLS) {
      if (++polls == FIRST_POLLS) {
        due = System.nanoTime() + (hurried ? NANOS_IN_A_HURRY : NANOS_BETWEEN_PULSES);
      }
    } else if (hasAsked && System.nanoTime() - due > 0) {
      if (hurried) {
        return true;
      }
      python.pulse();
      due = System.nanoTime() + NANOS_BETWEEN_PULSES;
    }
    return false;
  }
}
