package dev.mom.engine.library.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeFile;
import dev.mom.certificate.check.guarantee.GuaranteeProof;
import dev.mom.certificate.check.guarantee.GuaranteeText;
import dev.mom.certificate.check.guarantee.PathMeasure;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.guarantee.Guarantee;
import dev.mom.certificate.guarantee.WorstCase;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code guarantee}, and the value that it gives. */
public final class GuaranteeBuiltins {
  /** A guarantee, and the name of its tuning. */
  record NamedGuarantee(Guarantee guarantee, String label) {}

  static final ObjectType<NamedGuarantee> TYPE =
      new ObjectType<NamedGuarantee>("guarantee")
          .field(
              "bound",
              "The most that `of` can be while `given` is at most 1, proved in exact arithmetic. It"
                  + " is inf where there is no bound, and none where none was proved.",
              (self, context) -> self.guarantee().bound(context))
          .field(
              "attained",
              "What the worst case that was found reaches, or none. The least bound lies between this and `bound`.",
              (self, context) -> self.guarantee().attained(isInLibrary(self, context), context))
          .costlyField(
              "worst",
              "That case as a problem in few dimensions, for `run` and `plot_path`, or none.",
              GuaranteeBuiltins::worst)
          .costlyField(
              "proof",
              "A table of the inequalities that a short proof adds up, with their points and multipliers, or none.",
              (self, context) ->
                  self.guarantee()
                      .shortProof(context)
                      .map(proved -> table(proved.proof(), text(self, context))))
          .savedAs(
              (self, context) ->
                  file(self, self.guarantee().proved(context))
                      .write(members -> FunctionClasses.isInLibrary(members, context)))
          .typesetAs(
              (self, context) ->
                  GuaranteeLatex.of(
                      file(self, self.guarantee().shortProof(context)), text(self, context)));

  private static final Builtin GUARANTEE =
      Builtin.named("guarantee")
          .doc("The worst case of a linear method after some steps, on every function of a class.")
          .param(
              "class",
              Kind.PROBLEM,
              "A class, a sum of classes, or a problem with a known mu and L.")
          .param("tuning", Kind.TUNING, "A linear method, with or without a schedule.")
          .param("steps", Kind.COUNT, "How many steps are taken.")
          .optional(
              "of",
              Kind.ANY,
              "What is bounded: \"gap\", which is the default for one run on functions,"
                  + " \"distance_squared\", \"gradient_squared\", \"best_gap\","
                  + " \"best_gradient_squared\", or a function of the path. Of a list, the least is bounded.")
          .optional(
              "given",
              Kind.ANY,
              PathMeasure.DISTANCE,
              "What is at most 1 at the start: one of the first three names, or a function of the path.")
          .optional(
              "noise",
              Kind.NOISE,
              "`relative(delta)`, for the worst error of that size in each `grad`.")
          .optional(
              "runs",
              Kind.POSITIVE_COUNT,
              1,
              "1, or 2 to compare runs from two starts. A measure then takes both paths.")
          .optional("free", Kind.LIST, "The names of sequences that may start anywhere, as x does.")
          .returns(() -> TYPE)
          .example("round(1 / guarantee(smooth(mu: 0, L: 1), gd(1), steps: 10).bound)", "42")
          .body(GuaranteeBuiltins::guarantee);

  public static final List<Builtin> ALL = List.of(GUARANTEE, FunctionClasses.FUNCTION_CLASS);

  private GuaranteeBuiltins() {}

  private static Object guarantee(Call call) {
    ProblemValue problem = call.problem("class");
    TuningValue tuning = call.tuning("tuning", problem);
    List<FunctionClass> terms = FunctionClasses.of(problem.problem(), call.context());
    int runs = call.count("runs");
    if (runs != 1 && runs != 2) {
      throw Refusal.ofArgument("runs", "`runs` must be 1 or 2");
    }
    Object of = call.has("of") ? call.value("of") : GuaranteeQuestion.usualMeasure(terms, runs);
    GuaranteeQuestion question =
        new GuaranteeQuestion(
            terms,
            call.count("steps"),
            of,
            call.value("given"),
            relativeError(call),
            runs,
            free(call));
    // A label is not checked, so it must not state parameters.
    String label = tuning.name().contains("(") ? tuning.methodLabel() : tuning.name();
    return TYPE.of(
        new NamedGuarantee(new Guarantee(question.about(tuning.tuning(), call.context())), label));
  }

  private static boolean isInLibrary(NamedGuarantee self, Context context) {
    return self.guarantee().claim().path().terms().stream()
        .allMatch(members -> FunctionClasses.isInLibrary(members, context));
  }

  private static Optional<ProblemValue> worst(NamedGuarantee self, Context context) {
    Optional<WorstCase> found =
        isInLibrary(self, context) ? self.guarantee().worst(context) : Optional.empty();
    return found
        .flatMap(WorstCase::problem)
        .map(problem -> ProblemFields.value(problem, "worst case of " + self.label()));
  }

  private static GuaranteeText text(NamedGuarantee self, Context context) {
    return new GuaranteeText(
        self.guarantee().claim(), members -> FunctionClasses.isInLibrary(members, context));
  }

  private static List<RecordValue> table(GuaranteeProof proof, GuaranteeText text) {
    List<String> columns = List.of("inequality", "a", "b", "multiplier");
    List<RecordValue> rows = new ArrayList<>();
    proof
        .multipliers()
        .forEach(
            (premise, multiplier) ->
                rows.add(
                    new RecordValue(
                        columns,
                        new Object[] {
                          text.inequality(premise),
                          text.point(premise.a()),
                          text.point(premise.b()),
                          multiplier.rounded()
                        })));
    return rows;
  }

  private static GuaranteeFile file(NamedGuarantee self, Optional<Guarantee.Proved> proved) {
    Guarantee.Proved found =
        proved.orElseThrow(
            () ->
                Refusal.ofArgument(
                    "value", "this guarantee has no finite bound, and so no proof to save"));
    return new GuaranteeFile(self.label(), self.guarantee().claim(), found.proof(), found.bound());
  }

  private static double relativeError(Call call) {
    if (!call.has("noise")) {
      return 0;
    } else if (call.noise("noise").noise() instanceof Noise.Relative relative) {
      return relative.delta();
    }
    throw Refusal.ofArgument(
        "noise", "a guarantee holds for the worst errors, so its noise must be `relative(delta)`");
  }

  private static List<String> free(Call call) {
    List<String> names = new ArrayList<>();
    for (Object item : call.has("free") ? call.list("free").asList() : List.of()) {
      if (!(item instanceof String name)) {
        throw Refusal.ofArgument("free", "`free` must be a list of names, such as [\"z\"]");
      }
      names.add(name);
    }
    return names.stream().distinct().toList();
  }
}
