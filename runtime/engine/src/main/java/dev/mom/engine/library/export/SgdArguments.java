package dev.mom.engine.library.export;

import dev.mom.analysis.GmmForm;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.RecordValue;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stochastic gradient descent with constant parameters, in terms that cover all three frameworks.
 *
 * @param decoupled whether weight decay shrinks x directly, rather than joining the gradient
 */
record SgdArguments(
    double lr,
    double momentum,
    double dampening,
    boolean nesterov,
    double decay,
    boolean decoupled) {
  /** Far above the rounding in a derived nu, and far below any difference that is meant. */
  private static final double SAME = 1e-12;

  private static final Set<List<String>> KEYWORDS =
      Set.of(
          List.of("lr", "momentum", "dampening", "weight_decay", "nesterov"),
          List.of("learning_rate", "momentum", "nesterov", "weight_decay"));

  /** Whether these are the keywords of a framework's SGD, and not those of RMSprop or the like. */
  static boolean describes(RecordValue arguments) {
    return KEYWORDS.contains(arguments.fieldNames());
  }

  /**
   * Reads PyTorch's keywords, or those of Keras, which has no dampening and decouples its decay.
   */
  static SgdArguments of(RecordValue arguments) {
    boolean keras = arguments.get("learning_rate") != null;
    return new SgdArguments(
        Framework.number(arguments, keras ? "learning_rate" : "lr"),
        Framework.number(arguments, "momentum"),
        keras ? 0 : Framework.number(arguments, "dampening"),
        Framework.isOn(arguments, "nesterov"),
        Framework.number(arguments, "weight_decay"),
        keras);
  }

  static SgdArguments of(GmmForm form, Framework framework) {
    boolean nesterov = form.nu() != 0;
    if (nesterov && Math.abs(form.nu() - form.beta()) > SAME * Math.abs(form.beta())) {
      throw framework.cannotExpress(
          "quasi-hyperbolic momentum: nu is "
              + Wording.number(form.nu())
              + ", and its SGD has only nu = 0 and nu = beta = "
              + Wording.number(form.beta()),
          "tune heavy_ball or nag instead, or give `recommend` the argument `exportable: true`");
    }
    return new SgdArguments(form.alpha(), form.beta(), 0, nesterov, 0, false);
  }

  Map<String, Object> keywords(Framework framework) {
    requireExpressible(framework);
    Map<String, Object> keywords = framework.keywords(lr);
    keywords.put("momentum", momentum);
    if (framework == Framework.TORCH) {
      keywords.put("dampening", dampening);
    }
    if (framework == Framework.TORCH || decay != 0) {
      keywords.put("weight_decay", decay);
    }
    keywords.put("nesterov", nesterov && momentum != 0);
    return keywords;
  }

  private void requireExpressible(Framework framework) {
    if (framework == Framework.TORCH && Math.min(lr, Math.min(momentum, decay)) < 0) {
      throw framework.cannotExpress("a negative step size, momentum or weight decay");
    }
    if (framework == Framework.KERAS && (momentum < 0 || momentum > 1)) {
      throw framework.cannotExpress(
          "a momentum outside 0 to 1, and this is " + Wording.number(momentum));
    }
    if (framework != Framework.TORCH && dampening != 0 && momentum != 0) {
      throw framework.cannotExpress(
          "PyTorch's dampening, which skips the first step",
          "a step size of "
              + Wording.number(lr * (1 - dampening))
              + " without dampening differs only in that step");
    }
    if (framework == Framework.OPTAX && decay != 0) {
      throw framework.cannotExpress(
          "weight decay as an argument of optax.sgd",
          "export the tuning without it, and chain optax.add_decayed_weights");
    }
    // Without momentum, the two kinds of decay are the same.
    if (decay != 0 && momentum != 0 && decoupled != (framework == Framework.KERAS)) {
      throw framework.cannotExpress(
          "this weight decay: PyTorch's passes through the momentum, and Keras's does not");
    }
  }
}
