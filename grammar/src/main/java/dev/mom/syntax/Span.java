package dev.mom.syntax;

/** The part of a source from the offset {@code start} up to, but without, {@code end}. */
public record Span(Source source, int start, int end) {
  /** The line on which the span starts, counted from 1. */
  public int line() {
    return source.lineAt(start);
  }

  /** The column at which the span starts, in code points and counted from 1. */
  public int column() {
    return source.text().codePointCount(source.lineStart(line()), start) + 1;
  }

  public String text() {
    return source.text().substring(start, end);
  }

  /** The place as {@code file:line:column}. */
  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
