package dev.mom.engine.library.design;

import dev.mom.certificate.Certificate;
import dev.mom.design.CurvatureRange;
import dev.mom.design.advice.Advice;
import dev.mom.design.advice.Advice.Outlook;
import dev.mom.design.advice.Adviser;
import dev.mom.design.advice.LibraryCall;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.export.TorchTrainingLoop;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Quadratics;
import dev.mom.problem.SmoothClass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of {@code recommend}, and its reasons in words. */
final class Recommendation {
  /** A class of functions is represented by a quadratic with this many curvatures. */
  private static final int CURVATURES_OF_A_CLASS = 64;

  private final Call call;
  private final Problem problem;
  private final Noise noise;
  private final long steps;

  Recommendation(Call call) {
    this.call = call;
    problem = call.problem("problem").problem();
    noise = call.has("noise") ? call.noise("noise").noise() : Noise.none();
    steps = SimulationBuiltins.steps(call, problem, noise, TuneCall.STEPS);
  }

  TuningValue compute() {
    boolean isClass = problem instanceof SmoothClass;
    Adviser.Request request =
        new Adviser.Request(
            isClass ? memberOfClass() : problem,
            noise,
            steps,
            call.flag("exportable"),
            isClass ? Optional.of(this::isCertified) : Optional.empty());
    Advice advice = new Adviser(request, it -> tuningOf(it).tuning(), call.budget()).advise();
    TuningValue tuning = tuningOf(advice.call());
    Outlook outlook = advice.outlook();
    Map<String, Object> fields = new LinkedHashMap<>();
    String torch =
        new TorchTrainingLoop(problem, noise, steps, call.context())
            .lines(tuning, advice.exports());
    fields.put("why", why(advice) + torch.indent(2).stripTrailing());
    fields.put("torch", torch);
    fields.put("gap", outlook.isGap() ? outlook.value() : None.NONE);
    fields.put("stderr", outlook.stderr());
    return tuning.madeBy(tuning, RecordValue.of(fields));
  }

  /** Its curvatures are spread from mu to L, and its start is at distance 1. */
  private Quadratic memberOfClass() {
    CurvatureRange range = CurvatureRange.of(problem, call.budget());
    return Quadratics.diagonal(
        Quadratics.spread(range.mu(), range.smoothness(), CURVATURES_OF_A_CLASS, call.budget()),
        Point.filled(1 / Math.sqrt(CURVATURES_OF_A_CLASS)),
        Point.ZEROS,
        call.budget());
  }

  private boolean isCertified(Tuning tuning) {
    Noise relative =
        new Noise.Sum(noise.terms().stream().filter(term -> term.relativeVariance() > 0).toList());
    return new Certificate(problem, tuning, relative, 1, call.budget()).isCertified(call.budget());
  }

  private TuningValue tuningOf(LibraryCall made) {
    FunctionValue method = (FunctionValue) call.context().library(made.method());
    String[] names = made.arguments().keySet().toArray(new String[0]);
    return (TuningValue)
        method.callNamed(call.context(), names, made.arguments().values().toArray());
  }

  private String why(Advice advice) {
    Outlook outlook = advice.outlook();
    List<String> lines = new ArrayList<>();
    lines.add(
        "After %s%s, %s is expected to be %s."
            .formatted(
                Wording.count(steps, "step"),
                noise.terms().isEmpty() ? " with exact gradients" : "",
                outlook.isGap() ? "f - f*" : "f",
                about(outlook)));
    lines.add(basis(outlook));
    lines.add("It is the best of %d tunings that were tried.".formatted(advice.trials()));
    lines.addAll(safety(advice));
    if (!advice.exports()) {
      lines.add("`exportable: true` gives the best constant tuning that PyTorch's SGD can run.");
    }
    lines.add("In PyTorch:\n");
    return String.join("\n", lines);
  }

  private static String about(Outlook outlook) {
    if (!outlook.isGap()) {
      return "about " + Wording.number(outlook.value());
    }
    return outlook.value() == 0 ? "0, to rounding" : "about " + rough(outlook.value(), 4);
  }

  private String basis(Outlook outlook) {
    if (problem instanceof SmoothClass) {
      return "That holds for a quadratic with curvatures from mu to L and a start at distance 1.";
    }
    return switch (outlook.runs()) {
      case 0 -> "That is the analysis' `expected_gap`.";
      case 1 -> "That is measured by a run.";
      default ->
          "That is the mean of %d fresh runs, with a standard error of %s. None diverged."
              .formatted(outlook.runs(), rough(outlook.stderr(), 2));
    };
  }

  private List<String> safety(Advice advice) {
    List<String> lines = new ArrayList<>();
    advice
        .outlook()
        .fromRandomStarts()
        .map(
            random ->
                "From %d random starts, as nn.Linear makes them, it ends at %s."
                    .formatted(random.runs(), about(random)))
        .ifPresent(lines::add);
    if (problem instanceof SmoothClass) {
      lines.add("It is certified to converge on every function with this mu and L.");
    } else if (advice.loopGain().isEmpty()) {
      lines.add("Nothing is proved of it, or known of longer runs.");
    } else if (advice.loopGain().getAsDouble() > 0) {
      // Rounding down keeps the claim true.
      double room = Math.floor(10 * Math.min(1 / advice.loopGain().getAsDouble(), 1000)) / 10;
      lines.add(
          "It is stable in mean square, and would be with %s times the noise's variance."
              .formatted(Wording.number(room)));
    } else {
      lines.add("The analysis shows that it is stable.");
    }
    if (problem instanceof Quadratic quadratic && quadratic.isLocalModel()) {
      lines.add(
          "This holds only near the minimizer. `recommend` on the problem itself runs from its start.");
    }
    return lines;
  }

  /** A finite number to some significant digits. */
  static String rough(double number, int digits) {
    return Wording.number(new BigDecimal(number, new MathContext(digits)).doubleValue());
  }
}
