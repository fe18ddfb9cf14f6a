package dev.mom.syntax.parser;

import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.DeclaredParameter;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Program;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import dev.mom.syntax.Stmt.Kind;
import dev.mom.syntax.SyntaxError;
import dev.mom.syntax.generated.Mom;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.antlr.v4.runtime.Token;

/** Builds statements from ANTLR's parse tree, and refuses those that the grammar lets through. */
final class StatementBuilder {
  private final List<SyntaxError> errors;
  private final ExpressionBuilder expressions;
  private final BrokenStatements salvage;
  private int broken;

  StatementBuilder(Source source, List<Lexeme> tokens, List<SyntaxError> errors, Runnable poll) {
    this.errors = errors;
    this.expressions = new ExpressionBuilder(source, this, poll);
    this.salvage = new BrokenStatements(source, tokens);
  }

  List<Stmt> lines(List<Mom.LineContext> parsed) {
    List<Mom.LineContext> lines = BrokenStatements.withSwallowed(parsed);
    List<Stmt> statements = new ArrayList<>();
    Mom.LineContext faulty = null;
    for (int at = 0; at < lines.size(); at++) {
      Mom.LineContext line = lines.get(at);
      int brokenBefore = broken;
      Stmt statement = line(lines, at);
      if (faulty != null && salvage.isIndentedUnder(line, faulty)) {
        statement = salvage.of(line);
      } else {
        faulty = broken > brokenBefore ? line : null;
      }
      statements.add(statement);
    }
    return List.copyOf(statements);
  }

  private Stmt line(List<Mom.LineContext> lines, int at) {
    Mom.LineContext line = lines.get(at);
    if (line.exception == null && errors.size() < Program.MAX_ERRORS) {
      try {
        LeadingSignCheck.refuse(lines, at, expressions);
        return statement(line.statement());
      } catch (SyntaxException fault) {
        errors.add(fault.error);
      }
    }
    broken++;
    return salvage.of(line);
  }

  private Stmt statement(Mom.StatementContext statement) {
    Span span = expressions.span(statement);
    if (statement instanceof Mom.BindingContext binding) {
      return new Stmt.Binding(
          span,
          doc(binding),
          kind(binding),
          expressions.name(binding.NAME()),
          expressions.build(binding.expression()));
    } else if (statement instanceof Mom.DefinitionContext definition) {
      return definition(span, definition);
    } else if (statement instanceof Mom.LoadContext load) {
      return new Stmt.Import(span, expressions.plainString(load.string(), "an import's path"));
    } else if (statement instanceof Mom.PrintContext print) {
      return new Stmt.Print(span, expressions.build(print.expression()));
    } else if (statement instanceof Mom.AssertContext check) {
      return new Stmt.Assert(
          span, expressions.build(check.condition), expressions.optional(check.message));
    } else if (statement instanceof Mom.ForContext loop) {
      return new Stmt.For(
          span,
          expressions.name(loop.NAME()),
          expressions.build(loop.expression()),
          expressions.block(loop.block()));
    } else if (statement instanceof Mom.WhileContext loop) {
      return new Stmt.While(
          span, expressions.build(loop.expression()), expressions.block(loop.block()));
    }
    Mom.PlainContext plain = (Mom.PlainContext) statement;
    Expr left = expressions.build(plain.left);
    if (plain.block() != null) {
      if (left instanceof Expr.Call call && call.callee() instanceof Expr.Variable f) {
        return new Stmt.FunctionLine(
            span, name(f), parameters(call), expressions.block(plain.block()));
      }
      Token brace = plain.block().getStart();
      String hint = left instanceof Expr.Variable word ? SyntaxHints.forName(word.name()) : null;
      throw new SyntaxException(
          expressions.span(brace, brace),
          "expected the end of the statement, found `{`",
          hint != null ? hint : "a block follows a header such as `if`, `for` or `fn`");
    }
    return plain.sign == null
        ? new Stmt.Evaluate(span, left)
        : assignment(span, left, plain.sign.getText(), expressions.build(plain.right));
  }

  private Stmt definition(Span span, Mom.DefinitionContext definition) {
    Kind kind = kind(definition);
    Name name = expressions.name(definition.NAME());
    boolean hasParameters = definition.parameters() != null;
    if (kind == Kind.FN && !hasParameters) {
      throw new SyntaxException(
          name.span(),
          "a function needs its parameters in parentheses",
          "write `fn " + name.text() + "(x) = ...`");
    }
    if (hasParameters && (kind == Kind.PROBLEM || kind == Kind.NOISE)) {
      String word = definition.kind.getText();
      throw new SyntaxException(
          name.span(),
          "a " + word + " has no parameters",
          "declare it inside a `fn` that takes them and gives the " + word);
    }
    List<DeclaredParameter> parameters =
        hasParameters ? expressions.parameters(definition.parameters()) : List.of();
    boolean hasBlock = definition.block() != null;
    Expr body =
        hasBlock
            ? expressions.block(definition.block())
            : expressions.build(definition.expression());
    return hasParameters || hasBlock
        ? new Stmt.Definition(span, doc(definition), kind, name, parameters, body)
        : new Stmt.Binding(span, doc(definition), kind, name, body);
  }

  private static Stmt assignment(Span span, Expr target, String sign, Expr value) {
    boolean plain = sign.equals("=");
    if (target instanceof Expr.Variable variable) {
      BinaryOp op = plain ? null : Precedence.binary(sign.substring(0, 1));
      return new Stmt.Assign(span, name(variable), op, value);
    }
    if (plain
        && target instanceof Expr.Index index
        && index.target() instanceof Expr.Variable sequence
        && index.subscripts().size() == 1
        && index.subscripts().get(0) instanceof Expr.At at) {
      return new Stmt.SequenceLine(span, name(sequence), at.index(), value);
    }
    if (plain && target instanceof Expr.Call call && call.callee() instanceof Expr.Variable f) {
      return new Stmt.FunctionLine(span, name(f), parameters(call), value);
    }
    throw new SyntaxException(
        target.span(),
        "this cannot be assigned",
        target instanceof Expr.Index || target instanceof Expr.Field
            ? "values never change: build a new one, and assign that to a `var`"
            : "compare with `==`");
  }

  private static List<DeclaredParameter> parameters(Expr.Call call) {
    List<DeclaredParameter> parameters = new ArrayList<>();
    for (Expr.Argument argument : call.arguments()) {
      if (argument.name() != null || !(argument.value() instanceof Expr.Variable variable)) {
        throw new SyntaxException(argument.value().span(), "expected a parameter's name");
      }
      parameters.add(new DeclaredParameter(name(variable), null));
    }
    return List.copyOf(parameters);
  }

  private static Name name(Expr.Variable variable) {
    return new Name(variable.span(), variable.name());
  }

  private static Kind kind(Mom.StatementContext declaration) {
    return Kind.valueOf(declaration.getStart().getText().toUpperCase(Locale.ROOT));
  }

  private static String doc(Mom.StatementContext declaration) {
    return Objects.requireNonNullElse(((Lexeme) declaration.getStart()).doc, "");
  }
}
