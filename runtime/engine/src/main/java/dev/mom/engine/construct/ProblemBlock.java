package dev.mom.engine.construct;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.library.problem.ObjectiveParts;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.LinkedHashMap;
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
    Map<String, Object> values = new LinkedHashMap<>();
    parts.forEach(
        (word, part) -> {
          Object value = frame[part.slot()];
          values.put(word, value instanceof FunctionValue function ? function.detached() : value);
        });
    try {
      return problem(RecordValue.of(values), name, run);
    } catch (Refusal refusal) {
      throw Fault.of(refusal.argument().map(parts::get).map(Part::span).orElse(span), refusal);
    }
  }

  static ProblemValue problem(RecordValue parts, String name, RunState run) {
    ProblemValue problem =
        ProblemFields.value(new ObjectiveParts(parts.asMap(), run).build(), name);
    problem.rememberOrigin(() -> Recipe.of(Recipe.Form.PROBLEM_BLOCK, parts));
    return problem;
  }
}
