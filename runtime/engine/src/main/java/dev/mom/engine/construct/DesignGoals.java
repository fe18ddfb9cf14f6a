package dev.mom.engine.construct;

import dev.mom.analysis.Analysis;
import dev.mom.design.Outcome;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.library.design.Designer;
import dev.mom.engine.library.design.EvaluatedTuning;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Values;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objective and the constraints of a design block. */
public final class DesignGoals {
  /** The sign is -1 for {@code maximize}. */
  public record Objective(Code value, double sign) {}

  public record Condition(Span span, BinaryOp op, Code left, Code right) {
    public static Condition ofTruth(Code truth) {
      return new Condition(truth.span, BinaryOp.AND, truth, truth);
    }
  }

  /** The tuning on trial, and whether any code has looked at it. */
  private static final class OnTrial {
    final EvaluatedTuning candidate;
    boolean wasRead;

    OnTrial(EvaluatedTuning candidate) {
      this.candidate = candidate;
    }
  }

  /** A parameter or a measure, or else the script's own name, or else GMM's alpha, beta or nu. */
  public static final class Measure extends Code {
    private final String name;
    private final Code onTrial;
    private final @Nullable Code outside;

    public Measure(Span span, String name, Code onTrial, @Nullable Code outside) {
      super(span);
      this.name = name;
      this.onTrial = onTrial;
      this.outside = outside;
    }

    @Override
    public Object value(Object[] frame, RunState run) {
      OnTrial trial = (OnTrial) onTrial.value(frame, run);
      try {
        EvaluatedTuning candidate = trial.candidate;
        Object value = candidate.tuning().argument(name);
        if (value == null && (outside == null || !candidate.yields(name))) {
          value = candidate.report().field(name, run);
        }
        if (value == null && outside != null) {
          return outside.value(frame, run);
        }
        trial.wasRead = true;
        value = value != null ? value : candidate.tuning().field(name, run);
        return value != null ? value : FieldAccess.get(candidate.report(), name, run);
      } catch (Refusal refusal) {
        throw Fault.of(span, refusal);
      }
    }
  }

  private final int slot;
  private final Objective objective;

  /** An equality is here twice, once for each direction. */
  private final List<Condition> constraints = new ArrayList<>();

  public DesignGoals(int slot, Objective objective, List<Condition> conditions) {
    this.slot = slot;
    this.objective = objective;
    for (Condition condition : conditions) {
      constraints.add(condition);
      if (condition.op() == BinaryOp.EQUAL) {
        constraints.add(condition);
      }
    }
  }

  Designer.Requirements in(Object[] frame, RunState run) {
    return new Judge(frame, run);
  }

  private final class Judge implements Designer.Requirements {
    private final Object[] frame;
    private final RunState run;

    /** For each constraint, the side that depends on the tuning, and its sign in the outcome. */
    private final Code[] measured = new Code[constraints.size()];

    private final double[] signs = new double[constraints.size()];

    Judge(Object[] frame, RunState run) {
      this.frame = frame;
      this.run = run;
    }

    @Override
    public int constraints() {
      return constraints.size();
    }

    @Override
    public Outcome judge(EvaluatedTuning candidate) {
      OnTrial trial = new OnTrial(candidate);
      frame[slot] = trial;
      double[] values = new double[constraints.size()];
      double[] limits = new double[values.length];
      for (int i = 0; i < values.length; i++) {
        Condition condition = constraints.get(i);
        trial.wasRead = false;
        Object left = condition.left().value(frame, run);
        boolean leftVaries = trial.wasRead;
        boolean isTruth = condition.op() == BinaryOp.AND;
        Object right = isTruth ? left : condition.right().value(frame, run);
        if (isTruth || (condition.op() == BinaryOp.EQUAL && !(left instanceof Double))) {
          boolean holds =
              isTruth ? run.holds(left, condition.span()) : Values.equal(left, right, run);
          values[i] = holds ? 0 : 1;
          continue;
        }
        boolean leftIsLess =
            condition.op() == BinaryOp.EQUAL
                ? i == constraints.indexOf(condition)
                : condition.op() == BinaryOp.LESS || condition.op() == BinaryOp.LESS_EQUAL;
        signs[i] = leftIsLess == leftVaries ? 1 : -1;
        measured[i] = leftVaries ? condition.left() : condition.right();
        Code bound = leftVaries ? condition.right() : condition.left();
        values[i] = number(leftVaries ? left : right, signs[i], measured[i]);
        limits[i] = -number(leftVaries ? right : left, -signs[i], bound);
      }
      double value =
          number(objective.value().value(frame, run), objective.sign(), objective.value());
      double efold = candidate.exactIfAny().map(Analysis::efold).orElse(Double.POSITIVE_INFINITY);
      return new Outcome(value, values, limits, efold, 0);
    }

    private double number(Object value, double sign, Code code) {
      try {
        return Designer.score(value, sign, "this");
      } catch (Refusal refusal) {
        throw Fault.of(code.span, refusal);
      }
    }

    @Override
    public RuntimeException infeasible(int constraint, double bestValue) {
      Condition condition = constraints.get(constraint);
      String message = "the search found no tuning that meets `" + condition.span().text() + "`";
      if (constraints.indexOf(condition) > 0) {
        message += " and the constraints before it";
      }
      Code side = measured[constraint];
      if (side != null) {
        String best = Wording.number(signs[constraint] * bestValue);
        message += ": the best `" + side.span.text() + "` within reach is " + best;
      }
      return new Fault(condition.span(), message);
    }

    @Override
    public RuntimeException noOptimum(String fault, String hint) {
      Span span = objective.value().span;
      return new Fault(span, "`" + span.text() + "` " + fault, hint);
    }
  }
}
