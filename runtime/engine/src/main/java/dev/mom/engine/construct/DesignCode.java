package dev.mom.engine.construct;

import dev.mom.design.Range;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.library.design.Designer;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Values;
import dev.mom.noise.Noise;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code design} expression, whose value is the best tuning. */
public final class DesignCode extends Code {
  public record Vary(Span span, String name, Code low, Code high) {}

  private final Code method;
  private final Code problem;
  private final @Nullable Code noise;
  private final List<Vary> ranges;
  private final DesignGoals goals;

  public DesignCode(
      Span span,
      Code method,
      Code problem,
      @Nullable Code noise,
      List<Vary> ranges,
      DesignGoals goals) {
    super(span);
    this.method = method;
    this.problem = problem;
    this.noise = noise;
    this.ranges = ranges;
    this.goals = goals;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    Object family = method.value(frame, run);
    ProblemValue on = (ProblemValue) checked(problem, Kind.PROBLEM, "on", frame, run);
    Noise under =
        noise == null
            ? Noise.white(1)
            : ((NoiseValue) checked(noise, Kind.NOISE, "under", frame, run)).noise();
    Map<String, Range> given = new LinkedHashMap<>();
    for (Vary vary : ranges) {
      given.put(vary.name(), range(vary, frame, run));
    }
    try {
      return new Designer(family, given, on.problem(), under, run).solve(goals.in(frame, run));
    } catch (Refusal refusal) {
      String blamed = refusal.argument().orElse("");
      Code place =
          blamed.equals("problem")
              ? problem
              : blamed.equals("noise") && noise != null ? noise : method;
      throw Fault.of(place.span, refusal);
    } catch (Stopped stopped) {
      throw Fault.of(method.span, stopped);
    }
  }

  private static Range range(Vary vary, Object[] frame, RunState run) {
    double low = (Double) checked(vary.low(), Kind.NUMBER, vary.name(), frame, run);
    double high = (Double) checked(vary.high(), Kind.NUMBER, vary.name(), frame, run);
    try {
      return new Range(low, high);
    } catch (Refusal refusal) {
      throw Fault.of(vary.span(), refusal);
    }
  }

  private static Object checked(Code code, Kind kind, String word, Object[] frame, RunState run) {
    Object value = code.value(frame, run);
    if (!kind.accepts(value)) {
      throw new Fault(
          code.span,
          "`" + word + "` needs " + kind.description() + ", but this is " + Values.describe(value));
    }
    return value;
  }
}
