package dev.mom;

import dev.mom.engine.fault.Fault;
import dev.mom.syntax.Span;
import dev.mom.work.Stopped;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Faults in a script or its data, or work that was stopped. The message shows them all. */
public final class MomException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why the work ended. */
  public enum Reason {
    /** The script, its data or a host's function is at fault. */
    ERROR,
    CANCELLED,
    TIME_LIMIT,
    MEMORY_LIMIT
  }

  private final transient List<Diagnostic> diagnostics;
  private final Reason reason;

  private MomException(List<Diagnostic> diagnostics, Fault first) {
    super(
        diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n\n")),
        first.getCause());
    this.diagnostics = diagnostics;
    this.reason = first.getCause() instanceof Stopped stopped ? reasonOf(stopped) : Reason.ERROR;
  }

  static MomException of(List<Fault> faults) {
    return new MomException(faults.stream().map(MomException::diagnostic).toList(), faults.get(0));
  }

  private static Reason reasonOf(Stopped stopped) {
    return switch (stopped.reason()) {
      case CANCELLED -> Reason.CANCELLED;
      case TIME -> Reason.TIME_LIMIT;
      case MEMORY -> Reason.MEMORY_LIMIT;
    };
  }

  static Diagnostic diagnostic(Fault fault) {
    return new Diagnostic(
        fault.getMessage(),
        Optional.ofNullable(fault.span()).map(MomException::place),
        fault.hints(),
        fault.calls().stream()
            .map(call -> new Diagnostic.Caller(call.function(), place(call.span()), call.times()))
            .toList());
  }

  private static Diagnostic.Place place(Span span) {
    return new Diagnostic.Place(
        span.source().name(),
        span.line(),
        span.column(),
        span.start(),
        span.end(),
        span.source().lineText(span.line()));
  }

  /** At least one fault. Compiling finds all that it can, and a run ends at its first. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public Reason reason() {
    return reason;
  }
}
