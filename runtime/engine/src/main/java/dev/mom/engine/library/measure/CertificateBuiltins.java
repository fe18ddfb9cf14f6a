package dev.mom.engine.library.measure;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Oracle;
import dev.mom.certificate.Certificate;
import dev.mom.certificate.CertifiedRate;
import dev.mom.certificate.ClassCertificate;
import dev.mom.certificate.cycle.Cycle;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.guarantee.FunctionClasses;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemClass;
import dev.mom.problem.SmoothClass;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** {@code certify}, and the value that it gives. */
public final class CertificateBuiltins {
  /** A certificate, the name of its tuning, and whether that calls {@code prox}. */
  record Labelled(
      CertifiedRate certificate,
      Problem problem,
      String label,
      boolean callsProx,
      ErrorMeasure measure) {
    /** Only a certificate on {@code smooth} has bounds under noise, and cycles. */
    Optional<Certificate> onSmooth() {
      return certificate instanceof Certificate smooth ? Optional.of(smooth) : Optional.empty();
    }

    OptionalDouble ifSmooth(Function<Certificate, OptionalDouble> bound) {
      return onSmooth().map(bound).orElse(OptionalDouble.empty());
    }

    Certificate requireSmooth(String bound) {
      return onSmooth()
          .orElseThrow(
              () ->
                  new Refusal(
                      "`"
                          + bound
                          + "` needs a certificate on `smooth`, or on a problem with no penalty"));
    }

    Optional<Cycle> cycle(Budget budget) {
      return onSmooth().flatMap(smooth -> smooth.cycle(budget));
    }
  }

  private static final String DIM =
      "The dimension, on a `smooth` class. Without it, the bound holds in every dimension"
          + " that the noise fits.";

  private static final Builtin RISK =
      Builtin.named("risk")
          .doc(
              "An upper bound on the risk R(theta) of `analyze`, under the certificate's noise. It"
                  + " is inf beyond the wall, and none if there is no proof.")
          .param("theta", Kind.NUMBER, "How much more bad runs weigh. At 0 the risk is the mean.")
          .optional("dim", Kind.POSITIVE_COUNT, DIM)
          .body(
              call ->
                  call.self(Labelled.class)
                      .requireSmooth("risk")
                      .risk(call.number("theta"), given(call, "dim"), call.budget()));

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
          .optional("dim", Kind.POSITIVE_COUNT, DIM)
          .body(
              call ->
                  call.self(Labelled.class)
                      .requireSmooth("gap_bound")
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
              (self, context) -> self.certificate().rate(context).isPresent())
          .field(
              "rate",
              "An upper bound on the rate per step, under the noise's relative error, or none.",
              (self, context) -> self.certificate().rate(context))
          .field(
              "mean_gap",
              "An upper bound on the time average of E f - f*, for each unit of variance of noise"
                  + " with mean 0, or none.",
              (self, context) -> self.ifSmooth(smooth -> smooth.meanGap(context)))
          .field(
              "hinf_squared",
              "An upper bound on the sum of f - f*, for each unit of the errors' energy, or none.",
              (self, context) -> self.ifSmooth(smooth -> smooth.hinfSquared(context)))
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
              "constant",
              "A C with |x[k] - x*| <= C rate^k |x[0] - x*| at every step, or none.",
              (self, context) ->
                  self.certificate().constant(FunctionClasses.of(self.problem(), context), context))
          .costlyField(
              "wall",
              "A theta up to which the risk is finite on every function of the class, or none.",
              (self, context) -> self.ifSmooth(smooth -> smooth.wall(context)))
          .costlyField(
              "cycle",
              "A problem of the class on which `run` cycles for ever with this tuning, or none.",
              (self, context) ->
                  self.cycle(context)
                      .map(
                          cycle -> ProblemFields.value(cycle.problem(), cycle.period() + "-cycle")))
          .costlyField(
              "period",
              "The number of steps in that cycle, or none.",
              (self, context) -> self.cycle(context).map(Cycle::period))
          .asCount()
          .function(GAP_BOUND)
          .function(RISK)
          .savedAs(
              (self, context) ->
                  self.certificate()
                      .file(self.label(), context)
                      .write(members -> FunctionClasses.isInLibrary(members, context)))
          .typesetAs(
              (self, context) ->
                  CertificateLatex.of(self.certificate().file(self.label(), context), context));

  private static final Builtin CERTIFY =
      Builtin.named("certify")
          .doc(
              "Proves bounds for a linear method on every member of a class."
                  + " Each is found when it is asked for, and checked in exact arithmetic.")
          .param(
              "problem",
              Kind.PROBLEM,
              "A class, a sum of classes, or a problem with a known mu and L.")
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
              "memory",
              Kind.POSITIVE_COUNT,
              1,
              "How many past steps a proof reads. More can be tighter.")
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
        call.context());
  }

  public static ObjectValue<Labelled> certify(
      Problem problem,
      TuningValue tuning,
      Noise noise,
      int memory,
      ErrorMeasure measure,
      Context context) {
    boolean callsProx = LinearForm.callsProx(tuning.tuning().method());
    CertifiedRate certificate =
        isAboutGradients(problem, callsProx, tuning, context)
            ? new Certificate(problem, tuning.tuning(), noise, memory, measure, context)
            : new ClassCertificate(
                classes(problem, context), tuning.tuning(), noise, memory, context);
    // A label is not checked, so it must not state parameters.
    String label = tuning.name().contains("(") ? tuning.methodLabel() : tuning.name();
    return TYPE.of(new Labelled(certificate, problem, label, callsProx, measure));
  }

  /** Whether the problem is one smooth function, and the method takes its gradient. */
  private static boolean isAboutGradients(
      Problem problem, boolean callsProx, TuningValue tuning, Budget budget) {
    boolean isSmooth =
        problem instanceof ProblemClass
            ? problem instanceof SmoothClass smooth && !smooth.onlyQuadratics()
            : problem.penalty().isEmpty();
    return isSmooth
        && (!callsProx
            || LinearForm.onSum(tuning.tuning(), false, budget).oracles().contains(Oracle.GRAD));
  }

  private static List<FunctionClass> classes(Problem problem, Context context) {
    if (!(problem instanceof ProblemClass)
        && (problem.strongConvexity(context).isEmpty() || problem.smoothness(context).isEmpty())) {
      throw Refusal.ofArgument(
          "problem",
          "a certificate needs a known L and a known mu, for the problem without any penalty",
          "give `mu` and `L` in the problem, or certify on `smooth(mu:, L:) + convex()`");
    }
    return FunctionClasses.of(problem, context);
  }

  private static OptionalDouble given(Call call, String name) {
    return call.has(name) ? OptionalDouble.of(call.number(name)) : OptionalDouble.empty();
  }

  private static String verdict(Labelled result, Budget budget) {
    if (result.certificate().rate(budget).isEmpty()) {
      return result
          .cycle(budget)
          .map(cycle -> "not certified: it can cycle with period " + cycle.period())
          .orElse("not certified");
    } else if (!(result.certificate() instanceof ClassCertificate onClass)) {
      return "certified"
          + (result.callsProx() ? " without a penalty; nothing is proved under a penalty" : "");
    } else if (!onClass.restsAtMinimizer()) {
      return "certified towards the method's fixed point, which is a step away from x*";
    } else {
      return "certified" + (onClass.isTowardsLimit(budget) ? " towards the run's own limit" : "");
    }
  }
}
