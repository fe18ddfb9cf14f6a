package dev.mom.engine.library.export;

import dev.mom.engine.value.RecordValue;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A deep-learning framework that tunings are exported to. */
enum Framework {
  TORCH("PyTorch", "lr"),
  KERAS("Keras", "learning_rate"),
  OPTAX("Optax", "learning_rate");

  private final String title;
  private final String stepSize;

  Framework(String title, String stepSize) {
    this.title = title;
    this.stepSize = stepSize;
  }

  /** Keyword arguments that so far hold the step size. */
  Map<String, Object> keywords(double learningRate) {
    Map<String, Object> keywords = new LinkedHashMap<>();
    keywords.put(stepSize, learningRate);
    return keywords;
  }

  Refusal cannotExpress(String what, String... hints) {
    List<String> all = new ArrayList<>(List.of(hints));
    if (this != KERAS) {
      String option = this == OPTAX ? ", framework: \"optax\"" : "";
      all.add("`save(tuning, \"name.py\"" + option + ")` writes an optimizer for any tuning");
    }
    return Refusal.ofArgument(
        "tuning", title + " cannot express " + what, all.toArray(String[]::new));
  }

  /** An argument of a framework's rule, which an export needs as one number for all weights. */
  static double number(RecordValue arguments, String name) {
    if (arguments.get(name) instanceof Double number) {
      return number;
    }
    throw Refusal.ofArgument("tuning", "to be exported, `" + name + "` must be one number");
  }

  /** A switch as the method reads it, which takes a number other than 0 as true. */
  static boolean isOn(RecordValue arguments, String name) {
    return arguments.get(name) instanceof Boolean on ? on : number(arguments, name) != 0;
  }
}
