package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.trace.Tracer;
import dev.mom.engine.value.None;
import dev.mom.graph.Node;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A chain of {@code if} and {@code else}. If a condition is known only during a run, both branches
 * are traced, and the graph selects between their results.
 */
public final class Conditional extends Code {
  private final Code[] conditions;

  /** One for each condition, and the {@code else}. */
  private final Code[] branches;

  private final boolean hasElse;

  /** The slots of the outer vars that the branches assign. */
  private final int[] assigned;

  private final Code firstCondition;
  private final Code firstBranch;
  private final @Nullable Code onlyOther;

  public Conditional(
      Span span, Code[] conditions, Code[] branches, boolean hasElse, int[] assigned) {
    super(span);
    this.hasElse = hasElse;
    this.conditions = conditions;
    this.branches = branches;
    this.assigned = assigned;
    firstCondition = conditions[0];
    firstBranch = branches[0];
    onlyOther = conditions.length == 1 ? branches[1] : null;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    return from(0, firstCondition.value(frame, run), frame, run);
  }

  @Override
  Object valueOrRope(Object[] frame, RunState run) {
    int at = 0;
    for (; at < conditions.length; at++) {
      Object condition = conditions[at].value(frame, run);
      if (!(condition instanceof Boolean truth)) {
        return from(at, condition, frame, run);
      } else if (truth) {
        break;
      }
    }
    return branches[at].valueOrRope(frame, run);
  }

  @Override
  double number(Object[] frame, RunState run) {
    Object condition = firstCondition.value(frame, run);
    if (condition instanceof Boolean truth) {
      if (truth) {
        return firstBranch.number(frame, run);
      } else if (onlyOther != null) {
        return onlyOther.number(frame, run);
      }
    }
    return run.unbox(from(0, condition, frame, run));
  }

  /** Evaluates the chain from the condition at {@code first}, whose value is {@code firstValue}. */
  private Object from(int first, Object firstValue, Object[] frame, RunState run) {
    Object condition = firstValue;
    for (int at = first; ; condition = conditions[at].value(frame, run)) {
      Object truth = run.truth(condition, conditions[at].span);
      if (!(truth instanceof Boolean known)) {
        return traced(at, (Node) truth, frame, run);
      } else if (known || ++at == conditions.length) {
        return branches[at].value(frame, run);
      }
    }
  }

  private Object traced(int at, Node condition, Object[] frame, RunState run) {
    Object[] other = frame.clone();
    try {
      Object result =
          run.tracer()
              .branch(
                  condition,
                  () -> used(branches[at].value(other, run)),
                  () ->
                      used(
                          at + 1 == conditions.length
                              ? branches[at + 1].value(frame, run)
                              : from(at + 1, conditions[at + 1].value(frame, run), frame, run)),
                  run);
      for (int slot : assigned) {
        frame[slot] =
            Tracer.select(condition, Rope.flat(other[slot], run), Rope.flat(frame[slot], run), run);
      }
      return run.counted(result);
    } catch (Refusal refusal) {
      throw Fault.of(span, refusal);
    }
  }

  /**
   * An {@code if} with no {@code else} gives none when traced, as there is no second value to
   * select.
   */
  private Object used(Object value) {
    return hasElse ? value : None.NONE;
  }
}
