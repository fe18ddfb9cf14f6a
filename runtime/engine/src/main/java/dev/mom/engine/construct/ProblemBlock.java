package dev.mom.engine.construct;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.library.problem.ObjectiveParts;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a problem block's lines, and traces its functions. */
public final class ProblemBlock extends Code {
  public static final List<String> VALUES = ObjectiveParts.VALUES;
  public static final List<String> FUNCTIONS = ObjectiveParts.FUNCTIONS;

  /** A line that gives a part of the problem, and the slot that it fills. */
  public record Part(Span span, int slot) {}

  private final String name;
  private final Code lines;
  private final Map<String, Part> parts;

  public ProblemBlock(Name name, Code lines, Map<String, Part> parts) {
    super(name.span());
    this.name = name.text();
    this.lines = lines;
    this.parts = parts;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    lines.value(frame, run);
    Map<String, Object> values = new HashMap<>();
    parts.forEach((word, part) -> values.put(word, frame[part.slot()]));
    try {
      return ProblemFields.value(new ObjectiveParts(values, run).build(), name);
    } catch (Refusal refusal) {
      throw Fault.of(refusal.argument().map(parts::get).map(Part::span).orElse(span), refusal);
    }
  }
}
