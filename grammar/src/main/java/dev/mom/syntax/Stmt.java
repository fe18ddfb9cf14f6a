package dev.mom.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement. The parser takes every kind in every block, and the resolver says where one does not
 * belong. A {@code doc} is the {@code ##} lines just above, without their marks, or else empty.
 */
public sealed interface Stmt {
  Span span();

  /** The word that starts a {@link Binding} or a {@link Definition}. */
  enum Kind {
    LET,
    VAR,
    PARAM,
    FN,
    PROBLEM,
    TUNING,
    NOISE,
    METHOD
  }

  /** {@code kind name = value}, for every kind but FN. */
  record Binding(Span span, String doc, Kind kind, Name name, Expr value) implements Stmt {}

  /**
   * {@code kind name(parameters) = body} or {@code kind name(parameters) { body }}, for FN, TUNING
   * and METHOD, and {@code kind name { body }}, for those last two, PROBLEM and NOISE. The body is
   * an {@link Expr.Block} exactly when it was written as one.
   */
  record Definition(
      Span span, String doc, Kind kind, Name name, List<DeclaredParameter> parameters, Expr body)
      implements Stmt {}

  /**
   * {@code name = value}, which is also how a problem block gives {@code start}. In {@code name +=
   * value} and its like, {@code op} is the operator.
   */
  record Assign(Span span, Name name, @Nullable BinaryOp op, Expr value) implements Stmt {}

  /** {@code name[index] = value}: a line of a method or noise block. */
  record SequenceLine(Span span, Name name, Expr index, Expr value) implements Stmt {}

  /** {@code name(parameters) = body}, or with a block for a body: a line of a problem block. */
  record FunctionLine(Span span, Name name, List<DeclaredParameter> parameters, Expr body)
      implements Stmt {}

  /** {@code import "path"}. */
  record Import(Span span, Expr.Str path) implements Stmt {}

  /** {@code print value}. */
  record Print(Span span, Expr value) implements Stmt {}

  /** {@code assert condition} or {@code assert condition, message}. */
  record Assert(Span span, Expr condition, @Nullable Expr message) implements Stmt {}

  /** {@code for variable in items { body }}. */
  record For(Span span, Name variable, Expr items, Expr.Block body) implements Stmt {}

  /** {@code while condition { body }}. */
  record While(Span span, Expr condition, Expr.Block body) implements Stmt {}

  /**
   * What is left of a statement with a syntax error.
   *
   * @param name the name that it declares, if that much is clear
   * @param words the words that start its lines, any of which it may be meant to define
   */
  record Broken(Span span, @Nullable Name name, boolean isVar, List<String> words)
      implements Stmt {}

  /** An expression on its own, which includes {@code if}. */
  record Evaluate(Span span, Expr value) implements Stmt {}
}
