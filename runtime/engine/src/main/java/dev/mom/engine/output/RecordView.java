package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is written out for a value that has fields. */
public final class RecordView {
  private RecordView() {}

  /** The value as a record, or null if it is not of that sort. */
  public static @Nullable RecordValue of(Object value, Context context) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    if (value instanceof ProblemValue problem) {
      fields.put("name", problem.name());
      RecordValue summary = problem.summary(context);
      for (String name : summary.fieldNames()) {
        fields.put(name, summary.get(name));
      }
    } else if (value instanceof TuningValue tuning) {
      fields.put("name", tuning.name());
      fields.put("method", tuning.methodLabel());
      for (String name : tuning.allFieldNames(context)) {
        fields.put(name, tuning.field(name, context));
      }
    } else if (value instanceof ObjectValue<?> object) {
      return object.summary(context);
    } else {
      return value instanceof RecordValue record ? record : null;
    }
    return RecordValue.of(fields);
  }
}
