package dev.mom.syntax.parser;

import dev.mom.syntax.DeclaredParameter;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.generated.Mom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds expressions from ANTLR's parse tree, and bounds their depth. */
final class ExpressionBuilder {
  private final Source source;
  private final StatementBuilder statements;
  private final Runnable poll;
  private int built;

  /** The height of the tallest tree built since the current subtree was started. */
  private int height;

  /** How many prefix operators and powers enclose the place being built. */
  private int nesting;

  ExpressionBuilder(Source source, StatementBuilder statements, Runnable poll) {
    this.source = source;
    this.statements = statements;
    this.poll = poll;
  }

  Expr build(Mom.ExpressionContext expression) {
    if (!(expression.getChild(0) instanceof Mom.LambdaContext lambda)) {
      return new Precedence(this, expression).group();
    }
    int outerHeight = startSubtree();
    List<DeclaredParameter> parameters =
        lambda.parameters() == null
            ? List.of(new DeclaredParameter(name(lambda.LAMBDA_NAME()), null))
            : parameters(lambda.parameters());
    Expr result = countDepth(new Expr.Lambda(span(lambda), parameters, build(lambda.expression())));
    endSubtree(outerHeight);
    return result;
  }

  @Nullable Expr optional(Mom.@Nullable ExpressionContext expression) {
    return expression == null ? null : build(expression);
  }

  Expr.Block block(Mom.BlockContext block) {
    int outerHeight = startSubtree();
    Expr.Block result = countDepth(new Expr.Block(span(block), statements.lines(block.line())));
    endSubtree(outerHeight);
    return result;
  }

  List<DeclaredParameter> parameters(Mom.ParametersContext list) {
    List<DeclaredParameter> parameters = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Mom.ParameterContext parameter : list.parameter()) {
      Name name = unique(name(parameter.NAME()), seen, "parameter");
      parameters.add(new DeclaredParameter(name, optional(parameter.expression())));
    }
    return List.copyOf(parameters);
  }

  /**
   * Builds the operand's child at {@code place}, with the calls, indices and fields that follow it.
   */
  Expr suffixed(Mom.OperandContext operand, int place) {
    Mom.AtomContext atom = (Mom.AtomContext) operand.getChild(place);
    Expr result =
        atom instanceof Mom.GroupContext group ? build(group.expression()) : countDepth(atom(atom));
    for (int i = place + 1; i < operand.getChildCount(); i++) {
      Mom.SuffixContext suffix = (Mom.SuffixContext) operand.getChild(i);
      result = countDepth(suffix(span(atom.getStart(), suffix.getStop()), result, suffix));
    }
    return result;
  }

  private Expr atom(Mom.AtomContext atom) {
    Span span = span(atom);
    if (atom instanceof Mom.WordContext) {
      return word(span, atom.getStart().getType());
    } else if (atom instanceof Mom.TextContext text) {
      return StringLiterals.build(this, text.string());
    } else if (atom instanceof Mom.ListContext list) {
      return list(span, list);
    } else if (atom instanceof Mom.RecordContext record) {
      return record(span, record);
    } else if (atom instanceof Mom.IfContext choice) {
      List<Expr.Branch> branches = new ArrayList<>();
      for (Mom.BranchContext branch : choice.branch()) {
        branches.add(new Expr.Branch(build(branch.expression()), block(branch.block())));
      }
      Expr.Block otherwise = choice.block() == null ? null : block(choice.block());
      return new Expr.If(span, List.copyOf(branches), otherwise);
    }
    return design(span, (Mom.DesignContext) atom);
  }

  private static Expr word(Span span, int kind) {
    return switch (kind) {
      case Mom.NUMBER -> number(span);
      case Mom.TRUE, Mom.FALSE -> new Expr.Bool(span, kind == Mom.TRUE);
      case Mom.NONE -> new Expr.None(span);
      default -> new Expr.Variable(span, span.text());
    };
  }

  private static Expr number(Span span) {
    double value = Double.parseDouble(span.text().replace("_", ""));
    if (Double.isInfinite(value)) {
      throw new SyntaxException(
          span, "this number is too large", "the largest is about 1.8e308, or `inf`");
    }
    return new Expr.Num(span, value);
  }

  private Expr list(Span span, Mom.ListContext list) {
    List<Expr> items = new ArrayList<>();
    List<Expr.Clause> clauses = new ArrayList<>();
    for (ParseTree child : list.children) {
      if (child instanceof Mom.ExpressionContext item) {
        items.add(build(item));
      } else if (child instanceof Mom.ForClauseContext loop) {
        clauses.add(new Expr.ForClause(name(loop.NAME()), build(loop.expression())));
      } else if (child instanceof Mom.IfClauseContext filter) {
        clauses.add(new Expr.IfClause(build(filter.expression())));
      }
    }
    if (clauses.size() > Parser.MAX_NESTING) {
      throw SyntaxException.nestedTooDeeply(span);
    }
    return clauses.isEmpty()
        ? new Expr.ListOf(span, List.copyOf(items))
        : new Expr.Comprehension(span, items.get(0), List.copyOf(clauses));
  }

  private Expr record(Span span, Mom.RecordContext record) {
    List<Expr.Entry> entries = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Mom.EntryContext entry : record.entry()) {
      Name name =
          entry.LABEL() != null
              ? name(entry.LABEL())
              : new Name(
                  span(entry.string()), plainString(entry.string(), "a field's name").value());
      entries.add(new Expr.Entry(unique(name, seen, "field"), build(entry.expression())));
    }
    return new Expr.RecordOf(span, List.copyOf(entries));
  }

  private Expr design(Span span, Mom.DesignContext design) {
    List<Expr.Goal> goals = new ArrayList<>();
    for (Mom.GoalContext goal : design.goal()) {
      Expr value = build(goal.expression(0));
      if (goal.VARY() != null) {
        goals.add(new Expr.Vary(span(goal), name(goal.NAME()), value, build(goal.expression(1))));
      } else if (goal.SUBJECT() != null) {
        goals.add(new Expr.Constraint(span(goal), value));
      } else {
        goals.add(new Expr.Objective(span(goal), goal.MAXIMIZE() != null, value));
      }
    }
    return new Expr.Design(
        span,
        build(design.method),
        build(design.problem),
        optional(design.noise),
        List.copyOf(goals));
  }

  private Expr suffix(Span span, Expr target, Mom.SuffixContext suffix) {
    if (suffix instanceof Mom.FieldContext field) {
      return new Expr.Field(span, target, name(field.NAME()));
    } else if (suffix instanceof Mom.CallContext call) {
      return new Expr.Call(span, target, arguments(call));
    }
    List<Expr.Subscript> subscripts = new ArrayList<>();
    for (Mom.SubscriptContext subscript : ((Mom.IndexContext) suffix).subscript()) {
      Mom.SliceContext slice = subscript.slice();
      subscripts.add(
          slice == null
              ? new Expr.At(build(subscript.expression()))
              : new Expr.Slice(
                  span(subscript),
                  optional(subscript.expression()),
                  optional(slice.to),
                  optional(slice.step)));
    }
    return new Expr.Index(span, target, List.copyOf(subscripts));
  }

  private List<Expr.Argument> arguments(Mom.CallContext call) {
    List<Expr.Argument> arguments = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Mom.ArgumentContext argument : call.argument()) {
      TerminalNode label = argument.LABEL();
      if (label == null && !seen.isEmpty()) {
        throw new SyntaxException(
            span(argument),
            "an argument without a name cannot follow a named one",
            "name it too, or move it forward");
      }
      Name name = label == null ? null : unique(name(label), seen, "argument");
      arguments.add(new Expr.Argument(name, build(argument.expression())));
    }
    return List.copyOf(arguments);
  }

  Expr.Str plainString(Mom.StringContext string, String role) {
    if (StringLiterals.build(this, string) instanceof Expr.Str plain) {
      return plain;
    }
    throw new SyntaxException(
        span(string), role + " cannot hold `{...}`", "write `\\{` for a brace");
  }

  private static Name unique(Name name, Set<String> seen, String role) {
    if (!seen.add(name.text())) {
      throw new SyntaxException(
          name.span(), "the " + role + " `" + name.text() + "` is given twice");
    }
    return name;
  }

  /** Starts to measure a subtree. The result goes to {@link #endSubtree}. */
  int startSubtree() {
    int outerHeight = height;
    height = 0;
    return outerHeight;
  }

  void endSubtree(int outerHeight) {
    height = Math.max(height, outerHeight);
  }

  /**
   * Adds a level for a node whose children have just been built, and refuses a tree that is too
   * deep.
   */
  <E extends Expr> E countDepth(E node) {
    if (++built % Parser.POLL_INTERVAL == 0) {
      poll.run();
    }
    if (++height > Parser.MAX_DEPTH) {
      height = 0;
      throw new SyntaxException(
          node.span(),
          "this expression chains more than " + Parser.MAX_DEPTH + " operations",
          "put the terms in a list and use `sum`, or split it with `let`");
    }
    return node;
  }

  void enterNesting(Token sign) {
    if (nesting == Parser.MAX_NESTING) {
      throw SyntaxException.nestedTooDeeply(span(sign, sign));
    }
    nesting++;
  }

  void leaveNesting() {
    nesting--;
  }

  Name name(TerminalNode word) {
    Span span = span(word.getSymbol(), word.getSymbol());
    return new Name(span, span.text());
  }

  Span span(ParserRuleContext rule) {
    return span(rule.getStart(), rule.getStop());
  }

  Span span(Token first, Token last) {
    return Lexeme.span(source, first, last);
  }
}
