package dev.mom.engine.library.export;

import dev.mom.codegen.OptimizerStability;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Vector;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The edge of stability of a tuning, and the preconditioner that it refers to. */
final class EdgeBuiltins {
  private static final String GROUP =
      "Numbers that replace the tuning's, under the keys of a PyTorch parameter group.";

  static final Builtin EDGE =
      Builtin.named("edge")
          .doc(
              "The edge of stability: the curvature up to which a tuning is stable on a quadratic."
                  + " An adaptive method's preconditioner is held still, and the curvature is that"
                  + " of the preconditioned Hessian. A method that is not linear even then, such as"
                  + " one that takes signs, is an error.")
          .param("tuning", Kind.TUNING, "A tuning that `to_python` takes.")
          .optional(
              "step", Kind.COUNT, "For a tuning that changes, the step whose numbers are held.")
          .optional("group", Kind.RECORD, GROUP)
          .example("edge(heavy_ball(alpha: 0.1, beta: 0.9))", "38")
          .example("round(edge(adam(lr: 0.01)))", "3800")
          .body(
              call ->
                  stability(call)
                      .edge(
                          call.has("step")
                              ? OptionalLong.of(call.integer("step"))
                              : OptionalLong.empty()));

  static final Builtin PRECONDITIONER =
      Builtin.named("preconditioner")
          .doc(
              "The diagonal preconditioner P of an adaptive tuning, or `none`. `edge` bounds the"
                  + " eigenvalues of (Hessian + `ridge`) / P, where the field `ridge` is the weight"
                  + " decay that passes through P. The field `source` is a Python module like that"
                  + " of `to_python`. Given a copy of that optimizer's state, its step sets each weight to"
                  + " its gradient over P.")
          .param("tuning", Kind.TUNING, "A tuning that `to_python` takes.")
          .param("step", Kind.COUNT, "How many steps the optimizer has taken.")
          .optional("group", Kind.RECORD, GROUP)
          .example("preconditioner(adam(weight_decay: 0.5), step: 100).ridge", "0.5")
          .body(
              call ->
                  stability(call)
                      .preconditioner(call.integer("step"))
                      .<Object>map(
                          found ->
                              new RecordValue(
                                  List.of("ridge", "source"),
                                  new Object[] {found.ridge(), found.source()}))
                      .orElse(None.NONE));

  private EdgeBuiltins() {}

  private static OptimizerStability stability(Call call) {
    Map<String, double[]> group = new HashMap<>();
    if (call.has("group")) {
      RecordValue given = call.record("group");
      for (String key : given.fieldNames()) {
        Object value = given.get(key);
        if (value instanceof Double number) {
          group.put(key, new double[] {number});
        } else if (value instanceof Vector numbers) {
          group.put(key, numbers.array());
        } else {
          throw Refusal.ofArgument("group", "`" + key + "` must be a number or a list of numbers");
        }
      }
    }
    return new OptimizerStability(call.tuning("tuning", null).tuning(), group, call.budget());
  }
}
