package dev.mom.engine.library;

import dev.mom.analysis.GmmForm;
import dev.mom.certificate.Certificate;
import dev.mom.design.advice.Advice;
import dev.mom.design.advice.Adviser;
import dev.mom.design.advice.Option;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Words;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.SmoothClass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One call of {@code recommend}, and its reasons in words. */
final class Recommendation implements Adviser.Workshop {
  private static final double ROUNDING = 1e-28;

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
        new Noise.Sum(noise.terms().stream().filter(Noise.Relative.class::isInstance).toList());
    return new Certificate(problem, tuning(option), relative, 1, call.budget())
        .isCertified(call.budget());
  }

  private String why(Advice advice) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "After "
            + Words.count(call.integer("steps"), "step")
            + (noise.terms().isEmpty() ? " with exact gradients" : "")
            + ", f - f* is expected to be "
            + (advice.choice().gap() > ROUNDING * advice.startingGap()
                ? "about " + rough(advice.choice().gap())
                : "0, to rounding")
            + ". It starts at "
            + rough(advice.startingGap())
            + ".");
    if (!advice.surveyed()) {
      lines.add(
          "That is a guess, from a quadratic with curvatures from mu to L"
              + (problem instanceof SmoothClass ? " and a start at distance 1." : "."));
    } else if (!(problem instanceof Quadratic)) {
      lines.add("That is an estimate, from the quadratic that fits f at its minimizer.");
    }
    lines.addAll(choice(advice));
    if (advice.loopGain().isPresent()) {
      double room = 1 / advice.loopGain().getAsDouble();
      lines.add(
          "It is stable in mean square, and stays so "
              + (room < 1000 ? "up to about " + rough(room) : "beyond 1000")
              + " times the noise's variance.");
    }
    if (advice.certified()) {
      lines.add(
          "It is certified to converge on every function with this mu and L"
              + (advice.rehearsal().isPresent() ? ", given full batches." : "."));
    }
    advice
        .rehearsal()
        .ifPresent(
            it ->
                lines.add(
                    "In "
                        + it.paths()
                        + " simulated runs of "
                        + Words.count(it.steps(), "step")
                        + " none diverged, and the mean f went from "
                        + Words.number(it.first())
                        + " to "
                        + Words.number(it.last())
                        + "."));
    return String.join("\n", lines);
  }

  private static List<String> choice(Advice advice) {
    Option choice = advice.choice();
    String best =
        "No safe tuning of gradient descent, heavy ball or Nesterov's method is expected to do much better.";
    if (advice.rival().isEmpty()) {
      return choice.exports() ? List.of(best, "`to_torch` exports it.") : List.of();
    }
    Option rival = advice.rival().get();
    if (choice.exports()) {
      return List.of(
          best,
          "The best `gmm` is less than 10% better, so this one was chosen: `to_torch` exports it.");
    }
    return List.of(
        "It is the best safe `gmm`, which takes in gradient descent, heavy ball and Nesterov's method.",
        "PyTorch's SGD cannot run it. `exportable: true` gives the best that it can, with a gap of about "
            + rough(rival.gap())
            + ".");
  }

  private static String rough(double number) {
    return Words.number(
        Double.isFinite(number)
            ? new BigDecimal(number, new MathContext(3)).doubleValue()
            : number);
  }
}
