package dev.mom.engine.library.export;

import dev.mom.analysis.GmmForm;
import dev.mom.analysis.linear.LinearForm;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a tuning as a framework's keyword arguments. */
public final class ExportBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          exporter(
              "to_torch",
              Framework.TORCH,
              "The keyword arguments of torch.optim.SGD for a tuning, or of Adam for `adam` and AdamW for `adamw`.",
              "to_torch(heavy_ball(alpha: 0.1, beta: 0.9)).momentum"),
          exporter(
              "to_keras",
              Framework.KERAS,
              "The keyword arguments of keras.optimizers.SGD for a tuning, or of Adam for `adam` and AdamW for `adamw`. Keras adds epsilon before its bias correction, so Adam's early steps differ where gradients are not far above eps.",
              "to_keras(adam()).beta_1"),
          exporter(
              "to_optax",
              Framework.OPTAX,
              "The keyword arguments of optax.sgd for a tuning, or of optax.adam for `adam` and optax.adamw for `adamw`.",
              "to_optax(adamw()).b1"),
          OptimizerFiles.TO_PYTHON,
          EdgeBuiltins.EDGE,
          EdgeBuiltins.PRECONDITIONER);

  private ExportBuiltins() {}

  private static Builtin exporter(String name, Framework framework, String doc, String example) {
    return Builtin.named(name)
        .doc(
            doc
                + " With Nesterov momentum, the framework's weights are the look-ahead points. What these keywords cannot express is an error, and `to_python` serves such a tuning.")
        .param("tuning", Kind.TUNING, "A tuning with no schedule, such as nesterov(problem).")
        .example(example, "0.9")
        .body(
            call ->
                RecordValue.of(export(call.tuning("tuning", null), framework, call.budget()))
                    .asReals());
  }

  private static Map<String, Object> export(
      TuningValue tuning, Framework framework, Budget budget) {
    TuningValue call = tuning.libraryCall();
    // The library's copies of the frameworks' rules take the frameworks' own keywords.
    if (call != null && AdamArguments.describes(call.arguments())) {
      return AdamArguments.of(constant(call.arguments(), framework)).keywords(framework);
    }
    if (call != null && SgdArguments.describes(call.arguments())) {
      return SgdArguments.of(constant(call.arguments(), framework)).keywords(framework);
    }
    return SgdArguments.of(gmmForm(tuning, framework, budget), framework).keywords(framework);
  }

  private static GmmForm gmmForm(TuningValue tuning, Framework framework, Budget budget) {
    if (LinearForm.callsProx(tuning.tuning().method())) {
      throw framework.cannotExpress(
          tuning.name() + ": it calls `prox`, and the framework's optimizers have no proximal step",
          "export the method without `prox`, and apply the proximal map after each step");
    }
    Optional<GmmForm> form = GmmForm.of(tuning.tuning(), budget);
    if (form.isPresent() && form.get().holdsFromFirstStep(tuning.tuning(), budget)) {
      return form.get();
    }
    constant(tuning.arguments(), framework);
    throw framework.cannotExpress(
        form.isPresent()
            ? tuning.name() + ": its first steps differ from those of momentum that starts at rest"
            : tuning.name() + ": it is not gradient descent with a constant step size and momentum",
        "a rule with dampening, weight decay or adaptive steps exports when it is made with torch_sgd, keras_sgd, adam or adamw");
  }

  /** The arguments, if none is a schedule. */
  private static RecordValue constant(RecordValue arguments, Framework framework) {
    for (int i = 0; i < arguments.fieldNames().size(); i++) {
      Object argument = arguments.get(i);
      List<Object> parts = argument instanceof ListValue list ? list.asList() : List.of(argument);
      if (parts.stream().anyMatch(FunctionValue.class::isInstance)) {
        throw framework.cannotExpress(
            "the schedule for `" + arguments.fieldNames().get(i) + "` as a keyword argument",
            "export a constant tuning, and add the schedule with the framework's own scheduler");
      }
    }
    return arguments;
  }
}
