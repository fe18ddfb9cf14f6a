package dev.mom.engine.compiler;

import dev.mom.engine.compiler.Symbol.Role;
import dev.mom.engine.construct.DesignCode;
import dev.mom.engine.construct.DesignGoals;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.library.design.Designer;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one {@code design} expression into code, and resolves the names that its block brings. */
final class DesignCompiler {
  /** No script can spell this name, under which the tuning on trial is kept. */
  static final String ON_TRIAL = "tuning on trial";

  private static final Set<String> MEASURES = Designer.measures();
  private static final Set<String> GMM_FIELDS = Set.of("alpha", "beta", "nu");

  private final Resolver names;
  private final ExpressionCompiler expressions;

  /** The method's, where it is known before the script runs. */
  private final @Nullable Signature signature;

  private final List<DesignCode.Vary> ranges = new ArrayList<>();

  /** How many names so far may belong to the tuning on trial. */
  private int reads;

  DesignCompiler(Resolver names, ExpressionCompiler expressions, @Nullable Signature signature) {
    this.names = names;
    this.expressions = expressions;
    this.signature = signature;
  }

  Code compile(Expr.Design design) {
    Code method = expressions.compile(design.method());
    Code problem = expressions.compile(design.problem());
    Code noise = design.noise() == null ? null : expressions.compile(design.noise());
    for (Expr.Goal goal : design.goals()) {
      if (goal instanceof Expr.Vary vary) {
        ranges.add(range(vary));
      }
    }
    names.openScope();
    int slot = names.declare(new Name(design.span(), ON_TRIAL), Role.LET, null);
    DesignCompiler outer = names.design;
    names.design = this;
    List<DesignGoals.Objective> objectives = new ArrayList<>();
    List<DesignGoals.Condition> conditions = new ArrayList<>();
    for (Expr.Goal goal : design.goals()) {
      if (goal instanceof Expr.Objective objective) {
        Code value = expressions.compile(objective.value());
        objectives.add(new DesignGoals.Objective(value, objective.maximize()));
      } else if (goal instanceof Expr.Constraint constraint) {
        addConditions(constraint.condition(), conditions);
      }
    }
    names.design = outer;
    names.closeScope();
    if (objectives.size() != 1) {
      return names.error(
          objectives.isEmpty() ? method.span : objectives.get(1).value().span,
          "a design needs exactly one `minimize` or `maximize` line",
          "make any other wish a constraint, with `subject to`");
    }
    DesignGoals goals = new DesignGoals(slot, objectives.get(0), conditions);
    return new DesignCode(design.span(), method, problem, noise, ranges, goals);
  }

  private DesignCode.Vary range(Expr.Vary vary) {
    Name name = vary.parameter();
    if (signature != null && signature.indexOf(name.text()) < 0) {
      names.error(
          name.span(),
          signature.name() + " has no parameter `" + name.text() + "`",
          "it is " + signature);
    } else if (hasRange(name.text())) {
      names.error(name.span(), "`" + name.text() + "` has a range already");
    }
    return new DesignCode.Vary(
        vary.span(),
        name.text(),
        expressions.compile(vary.low()),
        expressions.compile(vary.high()));
  }

  private boolean hasRange(String parameter) {
    return ranges.stream().anyMatch(range -> range.name().equals(parameter));
  }

  private boolean isFree(Expr expr) {
    return expr instanceof Expr.Variable variable
        && signature != null
        && Designer.canFix(
            variable.name(), signature, ranges.stream().map(DesignCode.Vary::name).toList());
  }

  /** A comparison keeps its sides, which tell the search how far off it is. */
  private void addConditions(Expr condition, List<DesignGoals.Condition> conditions) {
    List<Expr> parts = new ArrayList<>();
    Expr rest = condition;
    while (rest instanceof Expr.Binary both && both.op() == BinaryOp.AND) {
      parts.add(both.right());
      rest = both.left();
    }
    if (rest instanceof Expr.Binary test
        && test.op().isComparison()
        && test.op() != BinaryOp.NOT_EQUAL) {
      Code left = expressions.compile(test.left());
      int before = reads;
      Code right = expressions.compile(test.right());
      if (test.op() == BinaryOp.EQUAL && reads == before && isFree(test.left())) {
        ranges.add(
            new DesignCode.Vary(test.span(), ((Expr.Variable) test.left()).name(), right, right));
      } else {
        conditions.add(DesignGoals.Condition.ofComparison(test.span(), test.op(), left, right));
      }
    } else {
      conditions.add(DesignGoals.Condition.ofTruth(expressions.compile(rest)));
    }
    for (int i = parts.size() - 1; i >= 0; i--) {
      addConditions(parts.get(i), conditions);
    }
  }

  /** Whether the name may stand for a measure or a parameter of the tuning on trial. */
  boolean mayBring(String name) {
    return signature == null || isCertain(name) || GMM_FIELDS.contains(name);
  }

  private boolean isCertain(String name) {
    return MEASURES.contains(name) || (signature != null && signature.indexOf(name) >= 0);
  }

  Code read(String name, Span span) {
    reads++;
    // Looking for a name that the library lacks would load all of it.
    Symbol outside = isCertain(name) ? names.declared(name) : names.find(name, span);
    return new DesignGoals.Measure(
        span, name, names.read(ON_TRIAL, span), outside == null ? null : names.read(name, span));
  }

  /** The names to offer for a misspelt one. */
  List<String> suggestions() {
    List<String> all = new ArrayList<>(MEASURES.stream().sorted().toList());
    if (signature != null) {
      signature.parameters().forEach(parameter -> all.add(parameter.name()));
    }
    return all;
  }
}
