package dev.mom.engine.library.measure;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.certificate.Certificate;
import dev.mom.certificate.cycle.Cycle;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import java.util.List;
import java.util.OptionalDouble;

/** {@code certify}, and the value that it gives. */
public final class CertificateBuiltins {
  /** A certificate, the name of its tuning, and whether that calls {@code prox}. */
  record Labelled(Certificate certificate, String label, boolean callsProx, ErrorMeasure measure) {}

  private static final Builtin GAP_BOUND =
      Builtin.named("gap_bound")
          .doc(
              "A bound on the mean of f - f* over x[0]..x[steps], under the certificate's noise,"
                  + " that fails with probability at most zeta. None if there is no proof.")
          .param("steps", Kind.COUNT, "How many steps are taken.")
          .param("zeta", Kind.NUMBER, "The probability of failure, such as 0.01.")
          .optional(
              "distance",
              Kind.NUMBER,
              "The most that |x[0] - x*| can be. A `smooth` class needs it.")
          .optional(
              "dim",
              Kind.COUNT,
              "The dimension, on a `smooth` class. Without it, the bound holds in every dimension"
                  + " that the noise fits.")
          .body(
              call ->
                  call.self(Labelled.class)
                      .certificate()
                      .gapBound(
                          call.integer("steps"),
                          call.number("zeta"),
                          given(call, "distance"),
                          given(call, "dim"),
                          call.budget()));

  public static final ObjectType<Labelled> TYPE =
      new ObjectType<Labelled>("certificate")
          .field("of", MeasureOption.FIELD, (self, context) -> self.measure().key())
          .shownIf(self -> self.measure() != ErrorMeasure.GAP)
          .field(
              "certified",
              "Whether a rate below 1 is proved. False does not mean that the method diverges.",
              (self, context) -> self.certificate().isCertified(context))
          .field(
              "rate",
              "An upper bound on the rate per step, under the noise's relative error, or none.",
              (self, context) -> self.certificate().rate(context))
          .field(
              "mean_gap",
              "An upper bound on the time average of E f - f*, for each unit of variance of noise"
                  + " with mean 0, or none.",
              (self, context) -> self.certificate().meanGap(context))
          .field(
              "hinf_squared",
              "An upper bound on the sum of f - f*, for each unit of the errors' energy, or none.",
              (self, context) -> self.certificate().hinfSquared(context))
          .field(
              "verdict",
              "\"certified\" or \"not certified\", and the period of any cycle that was found.",
              (self, context) -> verdict(self, context))
          .costlyField(
              "efold",
              "1 / (1 - rate), an upper bound on the steps that shrink the error by e, or none.",
              (self, context) ->
                  self.certificate().rate(context).stream().map(rate -> 1 / (1 - rate)).findAny())
          .costlyField(
              "cycle",
              "A problem of the class on which `run` cycles for ever with this tuning, or none.",
              (self, context) ->
                  self.certificate()
                      .cycle(context)
                      .map(
                          cycle -> ProblemFields.value(cycle.problem(), cycle.period() + "-cycle")))
          .costlyField(
              "period",
              "The number of steps in that cycle, or none.",
              (self, context) -> self.certificate().cycle(context).map(Cycle::period))
          .asCount()
          .function(GAP_BOUND)
          .savedAs((self, context) -> self.certificate().document(self.label(), context));

  private static final Builtin CERTIFY =
      Builtin.named("certify")
          .doc(
              "Proves bounds for a linear method on every function with the problem's mu and L."
                  + " Each is found when it is asked for, and checked in exact arithmetic.")
          .param("problem", Kind.PROBLEM, "A `smooth` class, or a problem with a known mu and L.")
          .param(
              "tuning",
              Kind.TUNING,
              "A linear method that is constant or periodic after its first step.")
          .optional(
              "noise",
              Kind.NOISE,
              "With `relative(delta)`, the rate is under that error. Gaussian noise, with or"
                  + " without a bias, is for `gap_bound`. The default has variance 1.")
          .optional(
              "memory", Kind.COUNT, 1, "How many past steps a proof reads. More can be tighter.")
          .optional("of", Kind.STRING, ErrorMeasure.GAP.key(), MeasureOption.PARAMETER)
          .returns(() -> TYPE)
          .example("certify(smooth(mu: 1, L: 25), polyak).certified", "false")
          .body(CertificateBuiltins::certify);

  public static final List<Builtin> ALL = List.of(CERTIFY);

  private CertificateBuiltins() {}

  private static Object certify(Call call) {
    ProblemValue problem = call.problem("problem");
    TuningValue tuning = call.tuning("tuning", problem);
    Noise noise = call.has("noise") ? call.noise("noise").noise() : Noise.white(1);
    return certify(
        problem.problem(),
        tuning,
        noise,
        call.count("memory"),
        MeasureOption.of(call),
        call.budget());
  }

  public static ObjectValue<Labelled> certify(
      Problem problem,
      TuningValue tuning,
      Noise noise,
      int memory,
      ErrorMeasure measure,
      Budget budget) {
    Certificate certificate =
        new Certificate(problem, tuning.tuning(), noise, memory, measure, budget);
    // A label is not checked, so it must not state parameters.
    String label = tuning.name().contains("(") ? tuning.methodName() : tuning.name();
    return TYPE.of(
        new Labelled(certificate, label, LinearForm.callsProx(tuning.tuning().method()), measure));
  }

  private static OptionalDouble given(Call call, String name) {
    return call.has(name) ? OptionalDouble.of(call.number(name)) : OptionalDouble.empty();
  }

  private static String verdict(Labelled result, Budget budget) {
    Certificate certificate = result.certificate();
    return certificate.isCertified(budget)
        ? "certified"
            + (result.callsProx() ? " without a penalty; nothing is proved under a penalty" : "")
        : certificate
            .cycle(budget)
            .map(cycle -> "not certified: it can cycle with period " + cycle.period())
            .orElse("not certified");
  }
}
