package dev.mom.engine.library.export;

import dev.mom.codegen.OptimizerSource;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.TuningValue;
import dev.mom.work.Refusal;

/** Writes a tuning as a Python module that holds its optimizer. */
public final class OptimizerFiles {
  static final Builtin TO_PYTHON =
      Builtin.named("to_python")
          .doc(
              "The source of a Python module that runs a tuning on a model's weights, and needs"
                  + " neither Mom nor Java. It defines `Optimizer(params)` for PyTorch, or"
                  + " `transformation()` for Optax. `save(tuning, \"name.py\")` writes it to a file.")
          .param("tuning", Kind.TUNING, "A tuning of any method, with or without schedules.")
          .optional("framework", Kind.STRING, "torch", "\"torch\" or \"optax\".")
          .example("len(to_python(gmm(0.01, 0.99, 5))) > 0", "true")
          .returns(Kind.STRING)
          .body(call -> source(call.tuning("tuning", null), call.string("framework"), call));

  private OptimizerFiles() {}

  /** The module for a framework, which is named as a script names it. */
  public static String source(TuningValue tuning, String framework, Call call) {
    return switch (framework) {
      case "torch" -> OptimizerSource.forTorch(tuning.tuning(), tuning.call(), call.budget());
      case "optax" -> OptimizerSource.forOptax(tuning.tuning(), tuning.call(), call.budget());
      default ->
          throw Refusal.ofArgument("framework", "`framework` must be \"torch\" or \"optax\"");
    };
  }
}
