package dev.mom.engine.library.design;

import dev.mom.analysis.GmmForm;
import dev.mom.certificate.Certificate;
import dev.mom.design.advice.Advice;
import dev.mom.design.advice.Adviser;
import dev.mom.design.advice.Option;
import dev.mom.design.advice.Prospect;
import dev.mom.design.advice.Rehearsal;
import dev.mom.design.advice.Workshop;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Problem;
import dev.mom.problem.SmoothClass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One call of {@code recommend}, and its reasons in words. */
final class Recommendation implements Workshop {

  /** A gap below this share of the starting gap is the squared rounding of the iterate. */
  private static final double ROUNDING = 1e-25;

  /** A gap below this has lost its digits to underflow. */
  private static final double UNDERFLOW = 1e-290;

  private final Call call;
  private final Problem problem;
  private final Noise noise;

  Recommendation(Call call) {
    this.call = call;
    problem = call.problem("problem").problem();
    noise = call.has("noise") ? call.noise("noise").noise() : Noise.none();
  }

  TuningValue compute() {
    Advice advice =
        new Adviser(
                problem, noise, call.integer("steps"), call.flag("exportable"), this, call.budget())
            .advise();
    TuningValue tuning = value(advice.choice());
    return tuning.madeBy(tuning, RecordValue.of(Map.of("why", why(advice))));
  }

  private TuningValue value(Option option) {
    GmmForm form = option.form();
    return switch (option.shape()) {
      case GD -> make("gd", form.alpha());
      case HEAVY_BALL -> make("heavy_ball", form.alpha(), form.beta());
      case NESTEROV -> make("torch_sgd", form.alpha(), form.beta(), 0.0, 0.0, true);
      case GMM -> make("gmm", form.alpha(), form.beta(), form.nu());
    };
  }

  private TuningValue make(String method, Object... arguments) {
    return (TuningValue) call.apply((FunctionValue) call.context().library(method), arguments);
  }

  @Override
  public Tuning tuning(Option option) {
    return value(option).tuning();
  }

  @Override
  public boolean isCertified(Option option) {
    Noise relative =
        new Noise.Sum(noise.terms().stream().filter(term -> term.relativeVariance() > 0).toList());
    return new Certificate(problem, tuning(option), relative, 1, call.budget())
        .isCertified(call.budget());
  }

  private String why(Advice advice) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "After %s%s, f - f* is expected to be %s."
            .formatted(
                Wording.count(call.integer("steps"), "step"),
                noise.terms().isEmpty() ? " with exact gradients" : "",
                vanishes(advice) ? "0, to rounding" : "about " + rough(advice.prospect().gap())));
    lines.add(basis(advice));
    lines.addAll(comparison(advice));
    if (advice.loopGain().isPresent()) {
      // Rounding down keeps the claim true, and a batch may leave no noise at all.
      double room = Math.floor(10 * Math.min(1 / advice.loopGain().getAsDouble(), 1000)) / 10;
      lines.add(
          "It is stable in mean square, and would be with %s times the noise's variance."
              .formatted(Wording.number(room)));
    }
    if (advice.certified()) {
      lines.add(
          "It is certified to converge on every function with this mu and L%s."
              .formatted(advice.rehearsal().isPresent() ? ", given full batches" : ""));
    }
    advice.rehearsal().map(Recommendation::simulated).ifPresent(lines::add);
    return String.join("\n", lines);
  }

  /** What additive noise leaves is no rounding, however far away the start was. */
  private boolean vanishes(Advice advice) {
    boolean additive = !noise.terms().stream().allMatch(NoiseTerm::isMultiplicative);
    return advice.prospect().gap() <= (additive ? 0 : ROUNDING * advice.startingGap()) + UNDERFLOW;
  }

  private String basis(Advice advice) {
    Prospect prospect = advice.prospect();
    return switch (prospect.basis()) {
      case EXACT ->
          "That is the analysis' `expected_gap`. It starts at %s."
              .formatted(rough(advice.startingGap()));
      case SIMULATION ->
          prospect.runs() == 1
              ? "That is measured by a run."
              : "That is the mean of %s, with a standard error of %s."
                  .formatted(
                      Wording.count(prospect.runs(), "simulated run"), rough(prospect.stderr()));
      case MODES ->
          "That is a forecast from groups of modes, and may be too low. `expected_gap` is exact, and slower.";
      case LOCAL_MODEL ->
          "That is a forecast from the quadratic that fits f at its minimizer, and may be far off. `simulate` measures it.";
      case CURVATURES ->
          "That is a guess, from a quadratic with curvatures from mu to L%s."
              .formatted(problem instanceof SmoothClass ? " and a start at distance 1" : "");
    };
  }

  private List<String> comparison(Advice advice) {
    if (advice.choice().exports()) {
      return List.of(
          "By a forecast, it is the best safe tuning of gradient descent, heavy ball and Nesterov's method.",
          advice.rival().isPresent()
              ? "`gmm` would gain little over it, and `to_torch` exports this one."
              : "`to_torch` exports it.");
    }
    return List.of(
        "By a forecast, it is the best safe `gmm`, a family that includes heavy ball and Nesterov's method.",
        "PyTorch's SGD cannot run it. `exportable: true` gives the best that it can%s."
            .formatted(
                advice
                    .rival()
                    .map(rival -> rival.gap() / advice.choice().gap())
                    .filter(ratio -> ratio > 1 && !vanishes(advice))
                    .map(ratio -> ", forecast at " + rough(ratio) + " times this gap")
                    .orElse("")));
  }

  private static String simulated(Rehearsal runs) {
    return "In %s of %s none diverged, and f ended at %s on average."
        .formatted(
            Wording.count(Rehearsal.RUNS, "simulated run"),
            Wording.count(runs.steps(), "step"),
            Wording.number(runs.last()));
  }

  static String rough(double number) {
    return Wording.number(
        Double.isFinite(number)
            ? new BigDecimal(number, new MathContext(3)).doubleValue()
            : number);
  }
}
