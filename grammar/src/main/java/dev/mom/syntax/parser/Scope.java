package dev.mom.syntax.parser;

import org.jspecify.annotations.Nullable;

/** The stretch of source inside one pair of brackets or quotes, or the whole file. */
final class Scope {
  enum Kind {
    BLOCK,
    GOALS,
    PARENS,
    BRACKETS,
    RECORD,
    STRING,
    /** The braces of an interpolation. */
    HOLE
  }

  final Kind kind;
  final @Nullable Scope outer;
  final int depth;

  /** Whether this is a string or lies in one, and so must close on its line. */
  final boolean quoted;

  /** The opening token's place among the tokens, or -1 for the file. */
  final int opener;

  boolean closed;

  /**
   * The token type of a keyword, such as IF, whose block has yet to open in this scope, or else 0.
   */
  int header;

  Scope(Kind kind, @Nullable Scope outer, int opener) {
    this.kind = kind;
    this.outer = outer;
    this.opener = opener;
    this.depth = outer == null ? 0 : outer.depth + 1;
    this.quoted = kind == Kind.STRING || (outer != null && outer.quoted);
  }

  boolean holdsStatements() {
    return kind == Kind.BLOCK || kind == Kind.GOALS;
  }

  char closer() {
    if (kind == Kind.STRING) {
      return '"';
    }
    return kind == Kind.PARENS ? ')' : kind == Kind.BRACKETS ? ']' : '}';
  }
}
