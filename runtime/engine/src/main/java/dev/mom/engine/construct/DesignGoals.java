package dev.mom.engine.construct;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.library.design.EvaluatedTuning;
import dev.mom.engine.library.design.Goals;
import dev.mom.engine.library.design.Goals.Constraint;
import dev.mom.engine.library.design.Goals.Label;
import dev.mom.engine.library.design.Goals.OnTrial;
import dev.mom.engine.library.design.Goals.Relation;
import dev.mom.engine.library.design.Goals.Term;
import dev.mom.engine.library.design.TrialFields;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objective and the constraints of a design block. */
public final class DesignGoals {
  public record Objective(Code value, boolean maximize) {}

  public record Condition(Span span, Relation relation, Code left, Code right) {
    public static Condition ofTruth(Code truth) {
      return new Condition(truth.span, Relation.HOLDS, truth, truth);
    }

    public static Condition ofComparison(Span span, BinaryOp op, Code left, Code right) {
      Relation relation =
          switch (op) {
            case LESS, LESS_EQUAL -> Relation.AT_MOST;
            case GREATER, GREATER_EQUAL -> Relation.AT_LEAST;
            default -> Relation.EQUAL;
          };
      return new Condition(span, relation, left, right);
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
        EvaluatedTuning candidate = trial.candidate();
        if (outside != null
            && candidate.tuning().argument(name) == null
            && (candidate.yields(name) || candidate.report().type().indexOf(name) < 0)) {
          return outside.value(frame, run);
        }
        trial.markRead();
        return TrialFields.get(candidate, name, run);
      } catch (Refusal refusal) {
        throw Fault.of(span, refusal);
      }
    }
  }

  private final int slot;
  private final Objective objective;
  private final List<Condition> conditions;

  public DesignGoals(int slot, Objective objective, List<Condition> conditions) {
    this.slot = slot;
    this.objective = objective;
    this.conditions = conditions;
  }

  Goals in(Object[] frame, RunState run) {
    List<Constraint> constraints = new ArrayList<>();
    for (Condition condition : conditions) {
      constraints.add(
          new Constraint(
              Label.of(condition.span()),
              term(condition.left(), frame, run),
              condition.relation(),
              term(condition.right(), frame, run)));
    }
    return new Goals(term(objective.value(), frame, run), objective.maximize(), constraints, run);
  }

  private Term term(Code code, Object[] frame, RunState run) {
    return new Term(
        Label.of(code.span),
        trial -> {
          frame[slot] = trial;
          return code.value(frame, run);
        });
  }
}
