package dev.mom.engine.library.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.PathMeasure;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.guarantee.Guarantee;
import dev.mom.certificate.steps.StepSizeSearch;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Vector;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** {@code best_steps}: the step sizes of gradient descent whose guarantee is best. */
public final class BestSteps {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("best_steps")
              .doc(
                  "Gradient descent with the step sizes whose worst case is the least that a search"
                      + " finds. The tuning has the fields `sizes` and `bound`, and repeats its"
                      + " sizes. On a sum of two classes each step ends with `prox`.")
              .param("class", Kind.PROBLEM, "A class, or a problem with a known mu and L.")
              .param("steps", Kind.POSITIVE_COUNT, "How many steps are taken, up to 50.")
              .optional("of", Kind.ANY, "What is bounded, as for `guarantee`.")
              .optional("given", Kind.ANY, PathMeasure.DISTANCE, "What is at most 1 at the start.")
              .example("round(best_steps(smooth(mu: 0, L: 1), steps: 1).sizes, 4)", "[1.5]")
              .returns(Kind.TUNING)
              .body(BestSteps::search));

  private BestSteps() {}

  private static Object search(Call call) {
    List<FunctionClass> terms = FunctionClasses.of(call.problem("class").problem(), call.context());
    if (terms.size() > 2) {
      throw Refusal.ofArgument("class", "gradient descent takes a sum of at most two classes");
    }
    int steps = call.count("steps");
    Object of = call.has("of") ? call.value("of") : GuaranteeQuestion.usualMeasure(terms, 1);
    GuaranteeQuestion question =
        new GuaranteeQuestion(terms, steps, of, call.value("given"), 0, 1, List.of());
    String method = terms.size() == 1 ? "gd" : "proximal_gd";
    Function<double[], TuningValue> tuningOf =
        sizes -> (TuningValue) library(call, method, library(call, "periodic", new Vector(sizes)));
    Function<double[], GuaranteeClaim> claimOf =
        sizes -> question.about(tuningOf.apply(sizes).tuning(), call.context());

    Map<String, Double> constants = terms.get(0).parameters();
    double smoothness = constants.getOrDefault("L", 0.0);
    StepSizeSearch search = new StepSizeSearch(claimOf, steps, call.budget());
    double unit =
        smoothness > 0 && Double.isFinite(smoothness) ? 1 / smoothness : search.roughSize();
    double ratio = Math.max(0, Math.min(1, unit * constants.getOrDefault("mu", 0.0)));
    for (double[] sizes : search.search(unit, ratio)) {
      double bound = new Guarantee(claimOf.apply(sizes)).bound(call.budget()).orElse(Double.NaN);
      if (Double.isFinite(bound)) {
        TuningValue best = tuningOf.apply(sizes);
        Object[] fields = {new Vector(sizes), bound, why(sizes, bound)};
        return best.madeBy(best, new RecordValue(List.of("sizes", "bound", "why"), fields));
      }
    }
    throw Refusal.ofArgument(
        "class",
        "no step sizes were found that have a finite bound on this class",
        "`guarantee` shows the bound of one tuning; check `of` and `given` there");
  }

  private static Object library(Call call, String name, Object argument) {
    return call.apply((FunctionValue) call.context().library(name), argument);
  }

  private static String why(double[] sizes, double bound) {
    return "The step sizes are %s.\nTheir proved bound is %s, the least that the search found."
        .formatted(
            Wording.and(Arrays.stream(sizes).mapToObj(Wording::number).toList()),
            Wording.number(bound));
  }
}
