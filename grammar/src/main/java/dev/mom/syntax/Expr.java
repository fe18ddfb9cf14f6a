package dev.mom.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Grouping parentheses leave no node. No tree is deeper than Parser.MAX_DEPTH. */
public sealed interface Expr {
  Span span();

  /** A number as written, so never negative. {@code inf} and {@code pi} are ordinary names. */
  record Num(Span span, double value) implements Expr {}

  /** {@code true} or {@code false}. */
  record Bool(Span span, boolean value) implements Expr {}

  /** {@code none}. */
  record None(Span span) implements Expr {}

  /** A string without interpolation, its escapes decoded. */
  record Str(Span span, String value) implements Expr {}

  /** A string with interpolation. Its plain stretches are {@link Str} values with no format. */
  record Template(Span span, List<Part> parts) implements Expr {}

  /** {@code {value:format}} in a string. The span covers the braces. */
  record Part(Span span, Expr value, @Nullable String format) {}

  /** A use of a name. */
  record Variable(Span span, String name) implements Expr {}

  /** {@code [a, b]}. */
  record ListOf(Span span, List<Expr> items) implements Expr {}

  /** {@code {a: 1, "b c": 2}}. The parser refuses a repeated field. */
  record RecordOf(Span span, List<Entry> entries) implements Expr {}

  /** A field of a record literal. */
  record Entry(Name name, Expr value) {}

  /** {@code [item for x in xs if c]}. The first clause is a {@link ForClause}. */
  record Comprehension(Span span, Expr item, List<Clause> clauses) implements Expr {}

  /** A clause of a comprehension. */
  sealed interface Clause {}

  /** {@code for variable in items}. */
  record ForClause(Name variable, Expr items) implements Clause {}

  /** {@code if condition}. */
  record IfClause(Expr condition) implements Clause {}

  /** {@code -x}, {@code +x} or {@code not x}. */
  record Unary(Span span, UnaryOp op, Expr operand) implements Expr {}

  /** Two operands and their operator. The parser refuses a chain such as {@code a < b < c}. */
  record Binary(Span span, BinaryOp op, Expr left, Expr right) implements Expr {}

  /** A call. The parser refuses a name given twice, and a positional argument after a named one. */
  record Call(Span span, Expr callee, List<Argument> arguments) implements Expr {}

  /** An argument, which has no name if it goes by position. */
  record Argument(@Nullable Name name, Expr value) {}

  /** {@code target.name}. */
  record Field(Span span, Expr target, Name name) implements Expr {}

  /** {@code x[i]}, {@code x[1:]} or {@code m[i, j]}: one subscript or more. */
  record Index(Span span, Expr target, List<Subscript> subscripts) implements Expr {}

  /** What stands between an index's commas. */
  sealed interface Subscript {}

  /** A single position. */
  record At(Expr index) implements Subscript {}

  /** {@code from:to:step}, where each may be left out. */
  record Slice(Span span, @Nullable Expr from, @Nullable Expr to, @Nullable Expr step)
      implements Subscript {}

  /** {@code x -> body}. A body in braces is a record, as wherever a value is expected. */
  record Lambda(Span span, List<DeclaredParameter> parameters, Expr body) implements Expr {}

  /** {@code if a { } else if b { } else { }}, with the whole chain in one flat list. */
  record If(Span span, List<Branch> branches, @Nullable Block otherwise) implements Expr {}

  /** A condition and the block that it guards. */
  record Branch(Expr condition, Block body) {}

  /** Statements in braces after a header. Its value is that of a last expression statement. */
  record Block(Span span, List<Stmt> statements) implements Expr {}

  /** {@code design method on problem under noise { goals }}. */
  record Design(Span span, Expr method, Expr problem, @Nullable Expr noise, List<Goal> goals)
      implements Expr {}

  /** A line of a design block. */
  sealed interface Goal {
    Span span();
  }

  /** {@code minimize value} or {@code maximize value}. */
  record Objective(Span span, boolean maximize, Expr value) implements Goal {}

  /** {@code subject to condition}. */
  record Constraint(Span span, Expr condition) implements Goal {}

  /** {@code vary parameter from low to high}. */
  record Vary(Span span, Name parameter, Expr low, Expr high) implements Goal {}
}
