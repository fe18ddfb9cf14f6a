package dev.mom.syntax.parser;

import dev.mom.syntax.Span;
import dev.mom.syntax.SyntaxError;
import java.util.List;

/** Carries a syntax error out of the stage that found it. */
@SuppressWarnings("serial")
final class SyntaxException extends RuntimeException {
  final SyntaxError error;

  SyntaxException(Span span, String message, String... hints) {
    super(message, null, false, false);
    this.error = new SyntaxError(span, message, List.of(hints));
  }

  static SyntaxException nestedTooDeeply(Span span) {
    return new SyntaxException(
        span,
        "this is nested more than " + Parser.MAX_NESTING + " levels deep",
        "give the inner parts names with `let`");
  }
}
