package dev.mom.engine.library.measure;

import dev.mom.analysis.NoisyAnalysis;
import dev.mom.analysis.OperatorAnalysis;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.noise.Noise;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.problem.SmoothClass;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The exact measures of one tuning, and of several side by side. */
public final class AnalysisBuiltins {
  private static final Noise DEFAULT_NOISE = Noise.white(1);
  private static final String PROBLEM =
      "A quadratic, such as least squares, or the class `quadratics`. Long-run measures need mu above 0.";
  private static final String NOISE = "The gradient's error. The default is gaussian(variance: 1).";

  private static final List<String> COLUMNS =
      List.of(
          "stable",
          "rate",
          "efold",
          "h2_squared",
          "hinf_squared",
          "peak_frequency",
          "peak_eigenvalue",
          "mean_gap",
          "wall");

  public static final Builtin ANALYZE =
      Builtin.named("analyze")
          .doc("The exact speed, robustness and risk of a linear method on a quadratic.")
          .param("problem", Kind.PROBLEM, PROBLEM)
          .param(
              "tuning",
              Kind.TUNING,
              "A linear method. Long-run measures need its schedules to settle or repeat.")
          .optional("noise", Kind.NOISE, NOISE)
          .optional("of", Kind.STRING, ErrorMeasure.GAP.key(), MeasureOption.PARAMETER)
          .returns(() -> AnalysisFields.TYPE)
          .example("analyze(quadratic(mu: 1, L: 100), gd(alpha: 0.01)).rate", "0.99")
          .body(
              call ->
                  analyze(
                      call,
                      call.tuning("tuning", call.problem("problem")),
                      MeasureOption.of(call)));

  private static final Builtin COMPARE =
      Builtin.named("compare")
          .doc(
              "A table of exact measures, with a row for each tuning. A measure with no exact answer is none.")
          .param("problem", Kind.PROBLEM, PROBLEM)
          .param("tunings", Kind.LIST, "The tunings.")
          .optional("noise", Kind.NOISE, NOISE)
          .optional("theta", Kind.NUMBER, "Adds a column with the risk at this aversion.")
          .optional("of", Kind.STRING, ErrorMeasure.GAP.key(), MeasureOption.PARAMETER)
          .example("compare(quadratic(mu: 1, L: 100), [gd_classic, tmm]).rate", "[0.99, 0.9]")
          .returns(Kind.TABLE)
          .body(AnalysisBuiltins::compare);

  public static final List<Builtin> ALL = List.of(ANALYZE, COMPARE);

  private AnalysisBuiltins() {}

  /** The analysis of f - f* on a call's problem, under its noise. */
  public static ObjectValue<?> analyze(Call call, TuningValue tuning) {
    return analyze(call, tuning, ErrorMeasure.GAP);
  }

  private static ObjectValue<?> analyze(Call call, TuningValue tuning, ErrorMeasure measure) {
    Noise noise = call.has("noise") ? call.noise("noise").noise() : DEFAULT_NOISE;
    Problem problem = call.problem("problem").problem();
    Budget budget = call.budget();
    if (problem instanceof OperatorProblem operator) {
      if (call.has("noise")) {
        throw Refusal.ofArgument(
            "noise", "noise on an operator has no exact analysis", "use `simulate`");
      }
      return OperatorFields.TYPE.of(OperatorAnalysis.of(operator, tuning.tuning(), budget));
    } else if (problem instanceof SmoothClass all && all.onlyQuadratics()) {
      NoisyAnalysis ends =
          NoisyAnalysis.of(all.ends(budget), tuning.tuning(), tuning::name, Noise.none(), budget);
      return IntervalFields.ofClass(ends.exact(budget).measuring(measure), noise, budget);
    }
    return AnalysisFields.TYPE.of(
        NoisyAnalysis.of(problem, tuning.tuning(), tuning::name, noise, budget)
            .measuring(measure, budget));
  }

  /** The analysis behind a result of {@code analyze}. Refuses that of a class of quadratics. */
  public static NoisyAnalysis ofOneQuadratic(ObjectValue<?> result) {
    if (result.content() instanceof NoisyAnalysis analysis) {
      return analysis;
    }
    if (result.content() instanceof OperatorAnalysis) {
      throw new Refusal(
          "this needs a quadratic, and the problem is an operator",
          "its analysis has `stable`, `rate`, `efold` and `roots`");
    }
    throw IntervalFields.needsOneQuadratic("this");
  }

  private static Object compare(Call call) {
    ProblemValue problem = call.problem("problem");
    Items tunings = call.list("tunings");
    if (tunings.size() == 0) {
      throw Refusal.ofArgument("tunings", "there are no tunings to compare");
    }
    if (call.has("theta")) {
      NoisyAnalysis.requireTheta(call.number("theta"));
    }
    List<Object> rows = new ArrayList<>();
    for (Object item : tunings.asList()) {
      call.budget().poll();
      rows.add(row(call, call.tuning("tunings", item, problem)));
    }
    return Values.list(rows, call.budget());
  }

  private static RecordValue row(Call call, TuningValue tuning) {
    ErrorMeasure measure = MeasureOption.of(call);
    ObjectValue<?> analysis = analyze(call, tuning, measure);
    Map<String, Object> cells = new LinkedHashMap<>();
    cells.put("tuning", tuning.name());
    if (measure != ErrorMeasure.GAP) {
      cells.put("of", measure.key());
    }
    for (String name : COLUMNS) {
      try {
        cells.put(
            name, Objects.requireNonNullElse(analysis.field(name, call.context()), None.NONE));
      } catch (Refusal noExactAnswer) {
        cells.put(name, None.NONE);
      }
    }
    if (call.has("theta")) {
      boolean exact = cells.get("wall") != None.NONE && cells.get("mean_gap") != None.NONE;
      cells.put(
          "risk",
          exact ? ofOneQuadratic(analysis).risk(call.number("theta"), call.budget()) : None.NONE);
    }
    return RecordValue.of(cells);
  }
}
