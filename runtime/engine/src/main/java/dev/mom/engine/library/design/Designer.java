package dev.mom.engine.library.design;

import dev.mom.design.Design;
import dev.mom.design.Outcome;
import dev.mom.design.Range;
import dev.mom.design.SearchEffort;
import dev.mom.design.Trial;
import dev.mom.engine.library.measure.AnalysisFields;
import dev.mom.engine.library.measure.CertificateBuiltins;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.work.Refusal;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The search behind {@code design}, both the block and the function. */
public final class Designer {
  /** What a design asks for. */
  public interface Requirements {
    Outcome judge(EvaluatedTuning candidate);

    int constraints();

    /** The error for a constraint that cannot be met together with those before it. */
    RuntimeException infeasible(int constraint, double bestValue);

    /** The error for an objective that has no best value. */
    RuntimeException noOptimum(String fault, String hint);
  }

  private final FreeParameters method;
  private final TuningEvaluator evaluator;
  private final Design design;

  public Designer(
      Object method, Map<String, Range> ranges, Problem problem, Noise noise, Context context) {
    this.method = new FreeParameters(method, ranges, context);
    evaluator = TuningEvaluator.of(problem, noise, context);
    design =
        new Design(
            this.method.family(evaluator, "a line such as `vary %s from 1e-4 to 1`"),
            evaluator.effort(SearchEffort.THOROUGH),
            context);
  }

  /** The names that a candidate's report may have. */
  public static Set<String> measures() {
    Set<String> names = new HashSet<>();
    for (ObjectType<?> type : List.of(AnalysisFields.TYPE, CertificateBuiltins.TYPE)) {
      for (ObjectType.Member<?> member : type.members()) {
        names.add(member.name());
      }
    }
    return names;
  }

  /**
   * Whether an equality can fix this parameter, and leave another to choose. A search is exact, and
   * quicker, with a parameter that it need not choose.
   */
  public static boolean canFix(String name, Signature method, Collection<String> ranged) {
    return method.indexOf(name) >= 0 && !ranged.contains(name) && ranged.size() + 1 < method.size();
  }

  /** A number times its sign, where less is better. None and NaN are worse than any number. */
  public static double score(Object value, double sign, String subject) {
    if (value instanceof Double number) {
      return number.isNaN() ? Double.POSITIVE_INFINITY : sign * number;
    } else if (value == None.NONE) {
      return Double.POSITIVE_INFINITY;
    }
    throw new Refusal(subject + " must be a number, but is " + Values.describe(value));
  }

  public TuningValue solve(Requirements requirements) {
    int ranges = method.rangeConstraints();
    SearchGoals goals = new SearchGoals(method, evaluator);
    Optional<Trial> found;
    try {
      found = design.solve(goals.of(requirements::judge), ranges + requirements.constraints());
    } catch (Design.Infeasible infeasible) {
      int constraint = infeasible.constraint();
      throw constraint >= ranges
          ? requirements.infeasible(constraint - ranges, infeasible.bestValue())
          : new Refusal(
              "no tuning converges with `" + method.rangedName(constraint) + "` in its range");
    }
    goals.requireSomeJudged();
    if (found.isEmpty() || !found.get().outcome().isFinite()) {
      throw requirements.noOptimum(
          "has no finite value at any tuning that meets the constraints",
          "relax a constraint; a risk is finite only for a theta up to the wall");
    }
    if (design.hasVanishingStep(found.get())) {
      throw requirements.noOptimum(
          "keeps improving as the step size falls to 0",
          "ask for a speed too, as in `subject to efold <= 100`");
    }
    return method.tuning(found.get().parameters());
  }
}
