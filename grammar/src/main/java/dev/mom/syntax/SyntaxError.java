package dev.mom.syntax;

import java.util.List;

/** A fault in a script's syntax: where it is, what is wrong, and what may help. */
public record SyntaxError(Span span, String message, List<String> hints) {
  public SyntaxError {
    hints = List.copyOf(hints);
  }
}
