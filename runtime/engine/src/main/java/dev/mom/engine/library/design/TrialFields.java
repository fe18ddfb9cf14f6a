package dev.mom.engine.library.design;

import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.TuningValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names that a design's goals can read from the tuning on trial. */
public final class TrialFields {
  /** By the type of report, which in one search can differ from tuning to tuning. */
  private final Map<ObjectType<?>, ObjectType<EvaluatedTuning>> types = new HashMap<>();

  TrialFields() {}

  /** A parameter, or else a field of the report, or else one of the tuning. Refuses any other. */
  public static Object get(EvaluatedTuning candidate, String name, Context context) {
    Object value = candidate.tuning().argument(name);
    value = value != null ? value : candidate.report().field(name, context);
    value = value != null ? value : candidate.tuning().field(name, context);
    return value != null ? value : FieldAccess.get(candidate.report(), name, context);
  }

  /**
   * What a goal's function is given. It has those fields and `tuning`, and prints as its tuning.
   */
  ObjectValue<EvaluatedTuning> of(EvaluatedTuning candidate) {
    return types
        .computeIfAbsent(candidate.report().type(), unused -> type(candidate))
        .of(candidate);
  }

  private static ObjectType<EvaluatedTuning> type(EvaluatedTuning sample) {
    ObjectType<EvaluatedTuning> type = new ObjectType<>("trial");
    for (List<String> names :
        List.of(
            sample.tuning().fieldNames(), sample.report().fieldNames(), TuningValue.GMM_FIELDS)) {
      for (String name : names) {
        if (type.indexOf(name) < 0) {
          type.costlyField(name, "", (candidate, context) -> get(candidate, name, context));
        }
      }
    }
    return type.indexOf("tuning") >= 0
        ? type
        : type.field("tuning", "", (candidate, context) -> candidate.tuning());
  }
}
