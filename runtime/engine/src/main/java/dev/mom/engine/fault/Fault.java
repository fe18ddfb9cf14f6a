package dev.mom.engine.fault;

import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.SyntaxError;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An error with its place in a script. It gathers its call trace as it passes up through calls. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** How the names of the library's own sources begin. */
  public static final String LIBRARY = "<library>/";

  private static final int MOST_CALLS = 12;

  /** A call that was made {@code times} in a row. */
  public record Call(String function, Span span, int times) {}

  private transient @Nullable Span span;
  private final transient List<String> hints;
  private final transient List<Call> calls = new ArrayList<>();

  public Fault(@Nullable Span span, String message, String... hints) {
    this(span, message, List.of(hints), null);
  }

  public Fault(@Nullable Span span, String message, List<String> hints, @Nullable Throwable cause) {
    super(message, cause, false, false);
    this.span = span;
    this.hints = new ArrayList<>(hints);
  }

  /**
   * Turns a refusal, a stop, or running out of stack or heap into a fault at this place. A fault
   * that has a place already keeps it.
   */
  public static Fault of(@Nullable Span span, Throwable failure) {
    if (failure instanceof Fault fault) {
      fault.span = fault.span == null ? span : fault.span;
      return fault;
    } else if (failure instanceof StackOverflowError) {
      return new Fault(span, "the nesting of calls, expressions or values is too deep");
    } else if (failure instanceof OutOfMemoryError) {
      return of(span, new Stopped(Stopped.Reason.MEMORY, "the Java heap is full"));
    }
    String message = Objects.requireNonNull(failure.getMessage());
    return failure instanceof Refusal refusal
        ? new Fault(span, message, refusal.hints(), null)
        : new Fault(span, message, List.of(), failure);
  }

  public static Fault of(SyntaxError error) {
    return new Fault(error.span(), error.message(), error.hints(), null);
  }

  /** Faults that have places, file by file and from top to bottom. */
  public static List<Fault> inOrder(List<Fault> faults) {
    List<Source> sources = faults.stream().map(fault -> fault.place().source()).distinct().toList();
    return faults.stream()
        .sorted(
            Comparator.<Fault>comparingInt(fault -> sources.indexOf(fault.place().source()))
                .thenComparingInt(fault -> fault.place().start()))
        .toList();
  }

  private Span place() {
    return Objects.requireNonNull(span);
  }

  /**
   * Adds a call to the call trace as the fault propagates. A fault inside the library is moved to
   * the user's call, since the user cannot see the library's source.
   */
  public Fault through(String function, Span call) {
    if (span == null || isInLibrary(span)) {
      span = call;
    } else if (!isInLibrary(call)) {
      int last = calls.size() - 1;
      if (last >= 0 && calls.get(last).span().equals(call)) {
        calls.set(last, new Call(function, call, calls.get(last).times() + 1));
      } else {
        if (calls.size() == MOST_CALLS) {
          calls.remove(MOST_CALLS / 2);
        }
        calls.add(new Call(function, call, 1));
      }
    }
    return this;
  }

  public Fault withHint(String hint) {
    hints.add(hint);
    return this;
  }

  public static boolean isInLibrary(Span span) {
    return span.source().name().startsWith(LIBRARY);
  }

  /**
   * Whether the work was cancelled or passed a limit. Code that retries after a fault must not
   * retry after this one.
   */
  public boolean isStop() {
    return getCause() instanceof Stopped;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }

  /** The place in the user's source, if there is one. */
  public @Nullable Span span() {
    return span == null || isInLibrary(span) ? null : span;
  }

  public List<String> hints() {
    return hints;
  }

  /** The innermost and the outermost calls, innermost first. */
  public List<Call> calls() {
    return calls;
  }
}
