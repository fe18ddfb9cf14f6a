package dev.mom.syntax;

import java.util.List;

/** Carries a syntax error out of the stage that found it. */
@SuppressWarnings("serial")
final class Fault extends RuntimeException {
  final SyntaxError error;

  Fault(Span span, String message, String... hints) {
    super(message, null, false, false);
    this.error = new SyntaxError(span, message, List.of(hints));
  }

  static Fault nestedTooDeeply(Span span) {
    return new Fault(
        span,
        "this is nested more than " + Parser.MAX_NESTING + " levels deep",
        "give the inner parts names with `let`");
  }
}
