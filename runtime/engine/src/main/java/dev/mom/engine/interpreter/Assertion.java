package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.output.Display;
import dev.mom.engine.value.None;
import dev.mom.graph.Node;
import dev.mom.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code assert}. When it fails, it shows the operands of the comparisons that it reached. */
public final class Assertion extends Code {
  private static final int LONGEST_SHOWN = 200;

  /** An operand, and the slot in which the condition leaves its value. */
  public record Operand(Span span, int slot) {}

  private final Code condition;
  private final @Nullable Code message;
  private final List<Operand> operands;

  public Assertion(Code condition, @Nullable Code message, List<Operand> operands) {
    super(condition.span);
    this.condition = condition;
    this.message = message;
    this.operands = operands;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    for (Operand operand : operands) {
      frame[operand.slot()] = this;
    }
    Object truth = run.truth(condition.value(frame, run), span);
    if (Boolean.TRUE.equals(truth)) {
      return None.NONE;
    }
    if (truth instanceof Boolean && (run.tracer == null || !run.tracer.isConditional())) {
      throw new Fault(span, text(frame, run), shownOperands(frame, run), null);
    }
    if (!run.tracer().canCheck()) {
      throw new Fault(span, "a problem's functions cannot assert what depends on x");
    }
    String text = text(frame, run);
    Span place = span;
    run.tracer()
        .check(
            truth instanceof Node holds ? holds : Node.ZERO,
            step -> new Fault(place, text + ", at step " + step));
    return None.NONE;
  }

  private String text(Object[] frame, RunState run) {
    return message == null ? "assertion failed" : Display.text(message.value(frame, run), run);
  }

  private List<String> shownOperands(Object[] frame, RunState run) {
    List<String> hints = new ArrayList<>();
    for (Operand operand : operands) {
      Object value = run.known(frame[operand.slot()]);
      // A user cannot see the library's source, so only its plain names mean anything to them.
      boolean meaningful =
          !Fault.isInLibrary(span)
              || operand.span().text().chars().allMatch(Character::isJavaIdentifierPart);
      if (!(value instanceof Assertion) && meaningful) {
        String hint = cut(operand.span().text()) + " is " + cut(Display.inline(value, run));
        if (!hints.contains(hint)) {
          hints.add(hint);
        }
      }
    }
    return hints;
  }

  private static String cut(String text) {
    String line = text.replaceAll("\\s*\\R\\s*", " ");
    return line.length() > LONGEST_SHOWN ? line.substring(0, LONGEST_SHOWN) + "..." : line;
  }

  /** Keeps an operand's value on its way to the comparison. */
  public static Code watched(int slot, Code operand) {
    return new Code(operand.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        frame[slot] = operand.value(frame, run);
        return frame[slot];
      }
    };
  }
}
