package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.NoisyAnalysis;
import dev.mom.analysis.OperatorAnalysis;
import dev.mom.engine.library.measure.CertificateBuiltins;
import dev.mom.engine.library.measure.OperatorFields;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A tuning that a search is trying.
 *
 * @param report its analysis or its certificate
 * @param longRun gives its analysis on the problem, or on a quadratic with the problem's mu and L,
 *     or refuses if the tuning has no long run there
 */
public record EvaluatedTuning(
    TuningValue tuning, ObjectValue<?> report, Supplier<Analysis> longRun) {
  private static final ObjectValue<?> NO_LONG_RUN = reportThatRefuses();

  /** Everyday words, which a script on a class is likelier to mean as its own variables. */
  private static final Set<String> YIELDING = Set.of("constant", "risk", "wall");

  /** A tuning on a class where only `guarantee` has an answer. Its measures refuse when read. */
  static EvaluatedTuning withoutLongRun(TuningValue tuning) {
    return new EvaluatedTuning(
        tuning,
        NO_LONG_RUN,
        () -> {
          throw noLongRun();
        });
  }

  static EvaluatedTuning onOperator(TuningValue tuning, OperatorAnalysis analysis) {
    return new EvaluatedTuning(
        tuning,
        OperatorFields.TYPE.of(analysis),
        () -> {
          throw Refusal.ofArgument("problem", "this needs a function, and not an operator");
        });
  }

  private static Refusal noLongRun() {
    return new Refusal(
        "a long-run measure needs one smooth class with mu above 0, and a tuning that settles",
        "design for some steps, as in `minimize guarantee(class, tuning, steps: 10).bound`");
  }

  private static ObjectValue<?> reportThatRefuses() {
    ObjectType<String> type = new ObjectType<>("certificate");
    for (ObjectType.Member<?> member : CertificateBuiltins.TYPE.members()) {
      type.costlyField(
          member.name(),
          member.doc(),
          (none, context) -> {
            throw noLongRun();
          });
    }
    return type.of("");
  }

  /** Whether a script's own variable of this name comes before the report's field. */
  public boolean yields(String name) {
    return YIELDING.contains(name) && !(report.content() instanceof NoisyAnalysis);
  }

  public Analysis exact() {
    return longRun.get();
  }

  /** Empty where mu is 0, or a schedule never settles. */
  public Optional<Analysis> exactIfAny() {
    try {
      return Optional.of(exact());
    } catch (Refusal noLongRun) {
      return Optional.empty();
    }
  }
}
