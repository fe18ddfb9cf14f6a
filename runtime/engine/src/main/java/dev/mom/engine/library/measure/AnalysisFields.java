package dev.mom.engine.library.measure;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.IntervalAnalysis;
import dev.mom.analysis.NoisyAnalysis;
import dev.mom.analysis.Tails;
import dev.mom.analysis.gain.Peak;
import dev.mom.analysis.gain.WorstCurvature.Slowest;
import dev.mom.analysis.wide.Root;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Vector;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Spectrum;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** The fields of what {@code analyze} returns. */
public final class AnalysisFields {
  private static final String EIGENVALUE =
      "The mode's eigenvalue, which need not be the problem's.";
  private static final String OMEGA = "A frequency in radians per step, or a list of them.";
  private static final String THETA = "The aversion to risk, 0 or more, or a list of them.";
  private static final String ZETA = "The probability of failure, such as 0.05, or a list of them.";

  public static final ObjectType<NoisyAnalysis> TYPE =
      new ObjectType<NoisyAnalysis>("analysis")
          .field(
              "stable",
              "Whether the error dies out, or a schedule comes to rest, with no divergence on the way.",
              NoisyAnalysis::isStable)
          .field(
              "rate",
              "The factor by which the error shrinks per step, in the long run.",
              NoisyAnalysis::rate)
          .field(
              "efold",
              "1 / (1 - rate), the steps that shrink the error by e.",
              NoisyAnalysis::efold)
          .field("of", MeasureOption.FIELD, (a, context) -> a.measure().key())
          .shownIf(a -> a.measure() != ErrorMeasure.GAP)
          .field(
              "h2_squared",
              "The average-case amplification of noise, summed over the modes.",
              (a, context) -> a.exact(context).h2Squared(context))
          .field(
              "hinf_squared",
              "The worst-case amplification: the highest gain.",
              (a, context) -> a.exact(context).hinfSquared(context))
          .field(
              "hinf_floor",
              "1 / (2 mu), the least hinf_squared of a method that finds the minimizer.",
              (a, context) -> a.exact(context).hinfFloor())
          .field(
              "peak_frequency",
              "Where the gain is highest, from 0 to pi, or none if unstable.",
              (a, context) -> a.exact(context).peak(context).map(Peak::frequency))
          .field(
              "peak_eigenvalue",
              "The mode whose gain is highest, or none if unstable.",
              (a, context) -> a.exact(context).peak(context).map(Peak::eigenvalue))
          .field(
              "mean_gap",
              "The long-run mean of f - f*, or its mean at rest.",
              NoisyAnalysis::meanGap)
          .field(
              "long_run_variance",
              "The variance per step of the sum of f - f*.",
              NoisyAnalysis::longRunVariance)
          .field("wall", "The largest theta whose risk is finite.", NoisyAnalysis::wall)
          .field(
              "warning",
              "Says why long-run fields are missing or infinite, that a curvature between mu and L is unstable, or that the fixed point is not the minimizer.",
              AnalysisFields::warning)
          .costlyField(
              "fixed_point_gap",
              "f - f* at the long-run mean of x: the share of mean_gap from a bias or weight decay.",
              NoisyAnalysis::fixedPointGap)
          .costlyField(
              "roots",
              "A table of each mode's characteristic roots: eigenvalue, re, im, modulus.",
              AnalysisFields::roots)
          .costlyField(
              "overshoot",
              "The most that f - f* grows by, at any step and from any start, with no noise.",
              (a, context) -> a.exact(context).overshoot(context))
          .costlyField(
              "stability_radius",
              "The relative gradient error that the tuning survives, on curvatures from mu to L.",
              (a, context) -> a.exact(context).stabilityRadius())
          .function(
              Builtin.named("gain")
                  .doc("How much a mode amplifies an error of one frequency.")
                  .param("eigenvalue", Kind.NUMBER, EIGENVALUE)
                  .param("omega", Kind.NUMERIC, OMEGA)
                  .body(
                      call ->
                          each(
                              call,
                              "omega",
                              omega ->
                                  self(call)
                                      .exact(call.budget())
                                      .gain(call.number("eigenvalue"), omega))))
          .function(
              Builtin.named("tilted_gain")
                  .doc(
                      "The gain as a risk-averse user weighs it. Its mean over omega gives the risk.")
                  .param("eigenvalue", Kind.NUMBER, EIGENVALUE)
                  .param("omega", Kind.NUMERIC, OMEGA)
                  .param("theta", Kind.NUMBER, "The aversion to risk, 0 or more.")
                  .body(
                      call ->
                          each(
                              call,
                              "omega",
                              omega ->
                                  self(call)
                                      .tiltedGain(
                                          call.number("eigenvalue"),
                                          omega,
                                          call.number("theta"),
                                          call.budget()))))
          .function(
              Builtin.named("risk")
                  .doc(
                      "The risk-sensitive mean of f - f*: mean_gap at 0, and infinite beyond the wall.")
                  .param("theta", Kind.NUMERIC, THETA)
                  .body(
                      call -> each(call, "theta", theta -> self(call).risk(theta, call.budget()))))
          .function(
              Builtin.named("risk_premium")
                  .doc("The risk less mean_gap.")
                  .param("theta", Kind.NUMERIC, THETA)
                  .body(
                      call ->
                          each(
                              call,
                              "theta",
                              theta -> self(call).riskPremium(theta, call.budget()))))
          .function(
              Builtin.named("tail_rate")
                  .doc(
                      "I, where the mean of f - f* over K steps reaches the level with a probability of about exp(-K I).")
                  .param("level", Kind.NUMERIC, "A value of f - f*, or a list of them.")
                  .body(
                      call -> each(call, "level", level -> tails(call).rate(level, call.budget()))))
          .function(
              Builtin.named("entropic_risk")
                  .doc("The risk-sensitive mean of f - f* at one late iterate.")
                  .param("theta", Kind.NUMERIC, THETA)
                  .body(
                      call ->
                          each(
                              call,
                              "theta",
                              theta -> tails(call).entropicRisk(theta, call.budget()))))
          .function(
              Builtin.named("evar")
                  .doc(
                      "The entropic value at risk: one late iterate's f - f* is above it with probability at most zeta.")
                  .param("zeta", Kind.NUMERIC, ZETA)
                  .body(
                      call ->
                          each(call, "zeta", zeta -> tails(call).valueAtRisk(zeta, call.budget()))))
          .function(
              Builtin.named("gap_bound")
                  .doc(
                      "A bound on the mean of f - f* over x[0]..x[steps] that fails with probability at most zeta.")
                  .param("steps", Kind.COUNT, "How many steps are taken from the problem's start.")
                  .param("zeta", Kind.NUMERIC, ZETA)
                  .body(
                      call ->
                          each(
                              call,
                              "zeta",
                              zeta ->
                                  tails(call)
                                      .gapBound(call.integer("steps"), zeta, call.budget()))))
          .function(
              Builtin.named("expected_gap")
                  .doc("The mean of f(x[step]) - f*, from the problem's start.")
                  .param("step", Kind.NUMERIC, "A step, counted from 0, or a list of them.")
                  .body(
                      call ->
                          each(
                              call,
                              "step",
                              step -> self(call).expectedGap(step(step), call.budget()))));

  private AnalysisFields() {}

  private static NoisyAnalysis self(Call call) {
    return call.self(NoisyAnalysis.class);
  }

  private static Tails tails(Call call) {
    return new Tails(self(call));
  }

  /** A measure at one number, or at each of a list. */
  private static Object each(Call call, String parameter, DoubleUnaryOperator measure) {
    if (!(call.value(parameter) instanceof Vector inputs)) {
      return measure.applyAsDouble(call.number(parameter));
    }
    call.budget().reserve(8L * inputs.size());
    double[] results = new double[inputs.size()];
    for (int i = 0; i < results.length; i++) {
      call.budget().poll();
      results[i] = measure.applyAsDouble(inputs.at(i));
    }
    return results;
  }

  private static long step(double step) {
    if (!Kind.COUNT.accepts(step)) {
      throw Refusal.ofArgument("step", "`step` must be " + Kind.COUNT.description());
    }
    return (long) step;
  }

  private static String warning(NoisyAnalysis analysis, Context context) {
    Analysis exact;
    try {
      exact = analysis.exact(context);
    } catch (Refusal noLongRun) {
      boolean hasGap = analysis.problem().minimum(context).isPresent();
      return noLongRun.getMessage() + (hasGap ? "; expected_gap(step) needs no long run" : "");
    }
    if (exact.divergesOnTheWay()) {
      return exact.periodic().isEmpty()
          ? "the run diverges before the schedule reaches its final values"
          : "in exact arithmetic the rate is %s, but long steps in a row grow the error more than a run survives; put short steps between them"
              .formatted(Wording.number(exact.rateInExactArithmetic()));
    }
    if (exact.periodic().isPresent()) {
      try {
        analysis.isStable(context);
      } catch (Refusal underThisNoise) {
        return Objects.requireNonNull(underThisNoise.getMessage());
      }
    }
    if (exact.comesToRest()) {
      return "the schedule brings the step size to 0; mean_gap is the gap at rest";
    }
    if (exact.isStable() && exact.problem().standsForInterval()) {
      Optional<Slowest> between =
          new IntervalAnalysis(analysis, context).unstableCurvature(context);
      if (between.isPresent()) {
        return "unstable between mu and L: the rate is %s at the curvature %s; `quadratics(mu:, L:)` covers every curvature"
            .formatted(
                Wording.number(between.get().root().modulus()),
                Wording.number(between.get().curvature()));
      }
    }
    if (!exact.isStable() || exact.findsEveryMinimizer()) {
      throw new Refusal("this analysis has no warning");
    }
    return "the fixed point is not the minimizer, unless that is 0; mean_gap includes the miss";
  }

  private static Table roots(NoisyAnalysis analysis, Context context) {
    Analysis exact = analysis.exact(context);
    Spectrum spectrum = exact.problem().spectrum(context);
    List<double[]> rows = new ArrayList<>();
    for (int mode = 0; mode < spectrum.size(); mode++) {
      context.poll();
      for (Root root : exact.roots(spectrum.eigenvalue(mode))) {
        context.reserve(96);
        rows.add(new double[] {spectrum.eigenvalue(mode), root.re(), root.im(), root.modulus()});
      }
    }
    List<String> names = List.of("eigenvalue", "re", "im", "modulus");
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      int at = column;
      columns.add(new Vector(rows.stream().mapToDouble(row -> row[at]).toArray()));
    }
    return new Table(names, columns);
  }
}
