package dev.mom.syntax;

import java.util.List;

/**
 * A parsed source. If it has errors it must not run, and some statements are {@link Stmt.Broken}.
 */
public record Program(Source source, List<Stmt> statements, List<SyntaxError> errors) {
  /** Parsing stops at this many errors, because such a source is probably not Mom at all. */
  public static final int MAX_ERRORS = 50;

  /**
   * Whether parsing gave up before the end, as the source passes a limit or has too many errors.
   */
  public boolean isCutShort() {
    return errors.size() >= MAX_ERRORS || (statements.isEmpty() && !errors.isEmpty());
  }
}
