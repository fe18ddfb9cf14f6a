package dev.mom.engine.library.export;

import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Vector;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Adam or AdamW with constant parameters.
 *
 * @param decoupled whether weight decay shrinks x directly, rather than joining the gradient
 * @param hasDecaySwitch whether the arguments are for PyTorch's Adam, where AdamW is a switch
 */
record AdamArguments(
    double lr,
    Vector betas,
    double eps,
    double decay,
    boolean amsgrad,
    boolean decoupled,
    boolean hasDecaySwitch) {

  private static final List<String> ADAMW =
      List.of("lr", "betas", "eps", "weight_decay", "amsgrad");

  /** Whether these are the keywords of Adam or AdamW, and not those of a relative such as RAdam. */
  static boolean describes(RecordValue arguments) {
    return arguments.fieldNames().stream()
        .filter(name -> !name.equals("decoupled_weight_decay"))
        .toList()
        .equals(ADAMW);
  }

  static AdamArguments of(RecordValue arguments) {
    boolean hasDecaySwitch = arguments.get("decoupled_weight_decay") != null;
    return new AdamArguments(
        Framework.number(arguments, "lr"),
        (Vector) Objects.requireNonNull(arguments.get("betas")),
        Framework.number(arguments, "eps"),
        Framework.number(arguments, "weight_decay"),
        Framework.isOn(arguments, "amsgrad"),
        !hasDecaySwitch || Framework.isOn(arguments, "decoupled_weight_decay"),
        hasDecaySwitch);
  }

  Map<String, Object> keywords(Framework framework) {
    requireExpressible(framework);
    Map<String, Object> keywords = framework.keywords(lr);
    if (framework == Framework.TORCH) {
      keywords.put("betas", betas);
    } else {
      keywords.put(framework == Framework.KERAS ? "beta_1" : "b1", betas.at(0));
      keywords.put(framework == Framework.KERAS ? "beta_2" : "b2", betas.at(1));
    }
    keywords.put(framework == Framework.KERAS ? "epsilon" : "eps", eps);
    if (framework == Framework.TORCH || (decoupled && !isForOptaxAdam(framework))) {
      keywords.put("weight_decay", decay);
    }
    if (amsgrad) {
      keywords.put("amsgrad", true);
    }
    if (framework == Framework.TORCH && decoupled && hasDecaySwitch) {
      keywords.put("decoupled_weight_decay", true);
    }
    return keywords;
  }

  private boolean isForOptaxAdam(Framework framework) {
    return framework == Framework.OPTAX && hasDecaySwitch;
  }

  private void requireExpressible(Framework framework) {
    if (isForOptaxAdam(framework) && decoupled && decay != 0) {
      throw framework.cannotExpress(
          "weight decay as an argument of optax.adam",
          "export adamw, whose keywords are for optax.adamw");
    }
    if (framework != Framework.TORCH && decay != 0 && !decoupled) {
      throw framework.cannotExpress(
          "adam's weight decay, which joins the gradient", "its own weight decay is that of adamw");
    }
    if (framework == Framework.OPTAX && amsgrad) {
      throw framework.cannotExpress(
          "this amsgrad: its own takes the maximum after the bias correction, not before");
    }
  }
}
