package dev.mom.engine.library.measure;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.IntervalAnalysis;
import dev.mom.analysis.NoisyAnalysis;
import dev.mom.analysis.gain.Peak;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.SmoothClass;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** The fields of an analysis that holds for every curvature from mu to L. */
public final class IntervalFields {
  private static final Map<String, BiFunction<IntervalAnalysis, Context, ?>> OVER_THE_INTERVAL =
      Map.of(
          "stable", IntervalAnalysis::isStable,
          "rate", IntervalAnalysis::rate,
          "efold", IntervalAnalysis::efold,
          "hinf_squared", IntervalAnalysis::hinfSquared,
          "peak_frequency", (a, context) -> a.peak(context).map(Peak::frequency),
          "peak_eigenvalue", (a, context) -> a.peak(context).map(Peak::eigenvalue));

  /** The fields that depend on no eigenvalue but mu and L. */
  private static final Set<String> OF_THE_ENDS =
      Set.of("of", "hinf_floor", "gain", "stability_radius");

  /** For a search on {@code quadratic(mu:, L:)}: the other fields are that quadratic's. */
  public static final ObjectType<IntervalAnalysis> OF_QUADRATIC = type(false);

  /** For {@code quadratics(mu:, L:)}: the other fields refuse. */
  private static final ObjectType<IntervalAnalysis> OF_CLASS = type(true);

  private IntervalFields() {}

  private static ObjectType<IntervalAnalysis> type(boolean isClass) {
    ObjectType<IntervalAnalysis> type = new ObjectType<>("analysis");
    for (ObjectType.Member<NoisyAnalysis> member : AnalysisFields.TYPE.members()) {
      BiFunction<IntervalAnalysis, Context, ?> getter = OVER_THE_INTERVAL.get(member.name());
      if (getter == null && isClass && !OF_THE_ENDS.contains(member.name())) {
        getter =
            (a, context) -> {
              throw needsOneQuadratic("`" + member.name() + "`");
            };
      } else if (getter == null) {
        getter = (a, context) -> member.getter().apply(a.atEigenvalues(), context);
      }
      type.field(member.name(), member.doc(), getter)
          .shownIf(a -> member.shown().test(a.atEigenvalues()));
    }
    return type;
  }

  static Refusal needsOneQuadratic(String subject) {
    return new Refusal(
        subject + " needs a single quadratic, and `quadratics` is a class of them",
        "the class has `stable`, `rate`, `efold` and `hinf_squared`",
        "take a member, such as `quadratic(mu:, L:)`");
  }

  /**
   * The analysis of a tuning on a class of quadratics.
   *
   * @param ends its analysis on {@link SmoothClass#ends}
   */
  public static ObjectValue<IntervalAnalysis> ofClass(Analysis ends, Noise noise, Budget budget) {
    for (NoiseTerm term : noise.terms()) {
      if (term.isMultiplicative() || term.relativeBound().isEmpty()) {
        throw Refusal.ofArgument(
            "noise",
            "on `quadratics`, the noise must be one that cannot depend on x, such as `gaussian`",
            "`stability_radius` is the relative error that a tuning survives on the class",
            "`simulate` takes any noise, on one problem");
      }
    }
    return OF_CLASS.of(new IntervalAnalysis(ends.under(Noise.none()), budget));
  }
}
