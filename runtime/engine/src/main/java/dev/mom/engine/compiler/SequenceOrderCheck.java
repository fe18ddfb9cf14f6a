package dev.mom.engine.compiler;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.trace.Sequences;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a method or noise block sets its sequences. This finds the faults that the text alone
 * shows, before anything runs. Those that depend on values are left to the trace.
 */
final class SequenceOrderCheck {
  private enum When {
    FIRST,
    PAST,
    NOW,
    NEXT,
    UNKNOWN
  }

  /**
   * A line that sets a sequence.
   *
   * @param from the offset in the source from which it may have run
   */
  private record Line(When when, int from, Span span, Span name) {}

  private final Map<String, List<Line>> lines = new LinkedHashMap<>();

  SequenceOrderCheck(Expr.Block block) {
    find(block, Integer.MAX_VALUE);
  }

  /**
   * Collects the block's lines. A line in a loop counts from the loop's start, as an earlier round
   * may have run it.
   */
  private void find(Expr.Block block, int loop) {
    for (Stmt statement : block.statements()) {
      Span span = statement.span();
      if (statement instanceof Stmt.SequenceLine line) {
        lines
            .computeIfAbsent(line.name().text(), name -> new ArrayList<>())
            .add(
                new Line(when(line.index()), Math.min(loop, span.end()), span, line.name().span()));
      } else if (statement instanceof Stmt.For rounds) {
        find(rounds.body(), Math.min(loop, span.start()));
      } else if (statement instanceof Stmt.While rounds) {
        find(rounds.body(), Math.min(loop, span.start()));
      } else if (statement instanceof Stmt.Evaluate evaluate
          && evaluate.value() instanceof Expr.If chain) {
        chain.branches().forEach(branch -> find(branch.body(), loop));
        if (chain.otherwise() != null) {
          find(chain.otherwise(), loop);
        }
      }
    }
  }

  private static When when(Expr index) {
    if (index instanceof Expr.Num number && number.value() == 0) {
      return When.FIRST;
    } else if (isStep(index)) {
      return When.NOW;
    } else if (index instanceof Expr.Binary sum
        && isStep(sum.left())
        && sum.right() instanceof Expr.Num shift) {
      if (sum.op() == BinaryOp.ADD && shift.value() == 1) {
        return When.NEXT;
      } else if (sum.op() == BinaryOp.SUBTRACT && shift.value() >= 1) {
        return When.PAST;
      }
    }
    return When.UNKNOWN;
  }

  private static boolean isStep(Expr index) {
    return index instanceof Expr.Variable variable && variable.name().equals("k");
  }

  /** Each sequence, with its name in the first line that sets it. */
  Map<String, Span> sequences() {
    Map<String, Span> places = new LinkedHashMap<>();
    for (Map.Entry<String, List<Line>> sequence : lines.entrySet()) {
      places.put(sequence.getKey(), sequence.getValue().get(0).name());
    }
    return places;
  }

  /** The fault of a method that has no line for the next iterate, or else null. */
  @Nullable Fault withoutNextIterate(Span method) {
    if (isSet("x", When.NEXT, Integer.MAX_VALUE)) {
      return null;
    }
    List<Line> others = lines.get("x");
    String message = "the method never sets `x[k+1]`";
    return others == null
        ? new Fault(method, message)
        : new Fault(others.get(others.size() - 1).span(), message, Sequences.ABOUT_X);
  }

  /** The fault of reading a sequence here, if no line can have set it yet, or else null. */
  @Nullable Fault tooEarly(String name, Expr index, Span read) {
    When when = when(index);
    int at = read.start();
    if (when == When.UNKNOWN
        || (name.equals("x") && when != When.NEXT)
        || !lines.containsKey(name)) {
      return null;
    }
    boolean carried = when == When.NOW || when == When.PAST;
    if (isSet(name, when == When.PAST ? When.NOW : when, at)) {
      return null;
    }
    boolean started = carried && isSet(name, When.FIRST, at);
    if (started
        && (when == When.PAST
            || isSet(name, When.NEXT, Integer.MAX_VALUE)
            || !isSet(name, When.NOW, Integer.MAX_VALUE))) {
      return null;
    }
    Refusal early = Sequences.readTooEarly(read.text(), carried && !started ? name : null);
    return Fault.of(read, early);
  }

  private boolean isSet(String name, When when, int by) {
    for (Line line : lines.getOrDefault(name, List.of())) {
      if (line.from() <= by && (line.when() == when || line.when() == When.UNKNOWN)) {
        return true;
      }
    }
    return false;
  }
}
