package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.design.Outcome;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The objective and the constraints of one design, whether a block or a call states them. */
public final class Goals implements Designer.Requirements {
  /** The tuning on trial, and whether a term has looked at it. */
  public static final class OnTrial {
    private final EvaluatedTuning candidate;
    private boolean wasRead;

    private OnTrial(EvaluatedTuning candidate) {
      this.candidate = candidate;
    }

    public EvaluatedTuning candidate() {
      return candidate;
    }

    /** Says that the term which is being computed depends on the tuning. */
    public void markRead() {
      wasRead = true;
    }
  }

  /** What errors call a part of a design, and its place if it is written in a script. */
  public record Label(String text, @Nullable Span span) {
    public static Label of(Span span) {
      return new Label(span.text(), span);
    }
  }

  /** The objective, or one side of a constraint. */
  public record Term(Label label, Function<OnTrial, Object> value) {}

  /** How a constraint's left side must compare with its right. */
  public enum Relation {
    AT_MOST,
    AT_LEAST,
    EQUAL,
    /** The left side is true. The right one is not read. */
    HOLDS
  }

  public record Constraint(Label label, Term left, Relation relation, Term right) {}

  /** One entry of an outcome. An equality has two, one for each direction. */
  private static final class Inequality {
    final Constraint constraint;
    final boolean leftIsLess;

    /** The side that depends on the tuning, once two numbers have been compared. */
    @Nullable Term measured;

    /** That side's sign in the outcome. */
    double sign;

    Inequality(Constraint constraint, boolean leftIsLess) {
      this.constraint = constraint;
      this.leftIsLess = leftIsLess;
    }
  }

  private final Term objective;
  private final boolean maximize;
  private final List<Inequality> inequalities = new ArrayList<>();
  private final Context context;

  public Goals(Term objective, boolean maximize, List<Constraint> constraints, Context context) {
    this.objective = objective;
    this.maximize = maximize;
    this.context = context;
    for (Constraint constraint : constraints) {
      inequalities.add(new Inequality(constraint, constraint.relation() != Relation.AT_LEAST));
      if (constraint.relation() == Relation.EQUAL) {
        inequalities.add(new Inequality(constraint, false));
      }
    }
  }

  @Override
  public int constraints() {
    return inequalities.size();
  }

  @Override
  public Outcome judge(EvaluatedTuning candidate) {
    OnTrial trial = new OnTrial(candidate);
    double[] values = new double[inequalities.size()];
    double[] limits = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      Inequality inequality = inequalities.get(i);
      Constraint constraint = inequality.constraint;
      trial.wasRead = false;
      Object left = constraint.left().value().apply(trial);
      boolean leftVaries = trial.wasRead;
      if (constraint.relation() == Relation.HOLDS) {
        values[i] = truth(left, constraint.left()) ? 0 : 1;
        continue;
      }
      Object right = constraint.right().value().apply(trial);
      if (constraint.relation() == Relation.EQUAL && !(left instanceof Double)) {
        values[i] = Values.equal(left, right, context) ? 0 : 1;
        continue;
      }
      inequality.sign = inequality.leftIsLess == leftVaries ? 1 : -1;
      inequality.measured = leftVaries ? constraint.left() : constraint.right();
      Term bound = leftVaries ? constraint.right() : constraint.left();
      values[i] = number(leftVaries ? left : right, inequality.sign, inequality.measured);
      limits[i] = -number(leftVaries ? right : left, -inequality.sign, bound);
    }
    double value = number(objective.value().apply(trial), maximize ? -1 : 1, objective);
    double efold = candidate.exactIfAny().map(Analysis::efold).orElse(Double.POSITIVE_INFINITY);
    return new Outcome(value, values, limits, efold, 0);
  }

  private static double number(Object value, double sign, Term term) {
    try {
      return Designer.score(value, sign, value instanceof Double ? "" : subject(term));
    } catch (Refusal refusal) {
      throw Fault.of(term.label().span(), refusal);
    }
  }

  private static boolean truth(Object value, Term term) {
    if (value instanceof Boolean holds) {
      return holds;
    }
    throw new Fault(
        term.label().span(),
        subject(term) + " must be true or false, but is " + Values.describe(value));
  }

  private static String subject(Term term) {
    return term.label().span() != null ? "this" : "`" + term.label().text() + "`";
  }

  @Override
  public RuntimeException infeasible(int constraint, double bestValue) {
    Inequality inequality = inequalities.get(constraint);
    Label label = inequality.constraint.label();
    String message = "the search found no tuning that meets `" + label.text() + "`";
    if (!inequality.constraint.equals(inequalities.get(0).constraint)) {
      message += " and the constraints before it";
    }
    if (inequality.measured != null) {
      String best = Wording.number(inequality.sign * bestValue);
      message += ": the best `" + inequality.measured.label().text() + "` within reach is " + best;
    }
    return new Fault(label.span(), message);
  }

  @Override
  public RuntimeException noOptimum(String fault, String hint) {
    return new Fault(objective.label().span(), "`" + objective.label().text() + "` " + fault, hint);
  }
}
