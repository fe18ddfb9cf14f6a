package dev.mom.engine.library.guarantee;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.PathMeasure;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.guarantee.UnrolledMethod;
import dev.mom.certificate.guarantee.UnrolledMethod.Run;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.method.Tuning;
import java.util.List;
import java.util.stream.Stream;

/**
 * The arguments of {@code guarantee} other than the tuning.
 *
 * @param of a measure's name, or a function of the path
 * @param given likewise
 * @param free the sequences whose first values are arbitrary
 */
public record GuaranteeQuestion(
    List<FunctionClass> terms,
    int steps,
    Object of,
    Object given,
    double relativeError,
    int runs,
    List<String> free) {

  /** The default of {@code of}: the gap where there is one, and otherwise the distance. */
  static String usualMeasure(List<FunctionClass> terms, int runs) {
    boolean hasGap = runs == 1 && terms.stream().allMatch(FunctionClass::hasValues);
    return hasGap ? PathMeasure.GAP : PathMeasure.DISTANCE;
  }

  /** What there is to prove about a tuning. Refuses one that is not linear. */
  public GuaranteeClaim about(Tuning tuning, Context context) {
    OraclePath path = new OraclePath(terms, relativeError);
    boolean readsSequences =
        of instanceof FunctionValue || given instanceof FunctionValue || !free.isEmpty();
    LinearForm form = LinearForm.onSum(tuning, readsSequences, context);
    if (relativeError > 0) {
      form.requireOwnErrors();
    }
    UnrolledMethod method = new UnrolledMethod(path, form, steps, free, context);
    List<Run> unrolled = Stream.generate(method::run).limit(runs).toList();
    PathMeasure premise = measure("given", given, path, unrolled, context);
    PathMeasure measure = measure("of", of, path, unrolled, context);
    return new GuaranteeClaim(path, iterates(unrolled), measure, premise);
  }

  private static List<List<RationalVector>> iterates(List<Run> runs) {
    return runs.stream().map(Run::iterates).toList();
  }

  private static PathMeasure measure(
      String argument, Object value, OraclePath path, List<Run> runs, Context context) {
    return value instanceof FunctionValue function
        ? new PathRecord(path, argument).measure(function, runs, context)
        : PathMeasure.named(
            value instanceof String name ? name : "",
            path,
            iterates(runs),
            argument.equals("given"));
  }
}
