package dev.mom.engine.storage;

import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.Recipe.Form;
import dev.mom.engine.value.RecordValue;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.function.BiFunction;

/**
 * An analysis, a run or the like, opened from stored data. The stored fields keep the numbers that
 * they had. If the call was stored too, it is repeated when another field is first read.
 */
final class StoredResult {
  private StoredResult() {}

  static ObjectValue<?> restore(Recipe recipe, RecordValue notes, Context context) {
    ObjectType<Object> type = new ObjectType<>(recipe.part(0, String.class));
    List<String> names = notes.get("names", Items.class).asList(String.class);
    if (recipe.form() == Form.RESULT) {
      RecordValue fields = recipe.part(1, RecordValue.class);
      RecordValue refusals = notes.get("refusals", RecordValue.class);
      for (String name : names) {
        if (fields.get(name) != null) {
          add(type, name, notes, (self, later) -> fields.get(name, Object.class));
        } else if (refusals.get(name) instanceof String message) {
          add(
              type,
              name,
              notes,
              (self, later) -> {
                throw new Refusal(message);
              });
        }
      }
      return type.storedAs(Storage.FIELDS).of(fields);
    }
    Recipe call = new Recipe(Form.CALL, recipe.parts().subList(1, recipe.parts().size()));
    Lazy<ObjectValue<?>> again =
        new Lazy<>(budget -> (ObjectValue<?>) Restorer.call(call, (Context) budget));
    RecordValue fields = notes.get("fields", RecordValue.class);
    for (String name : names) {
      Object known = fields.get(name);
      add(
          type,
          name,
          notes,
          (self, later) -> known != null ? known : FieldAccess.get(again.get(later), name, later));
    }
    ObjectValue<?> result = type.standsFor((self, later) -> again.get(later)).of(fields);
    result.rememberOrigin(() -> call);
    // What has been read is stored again with the result.
    fields.fieldNames().forEach(name -> result.field(name, context));
    return result;
  }

  private static void add(
      ObjectType<Object> type,
      String name,
      RecordValue notes,
      BiFunction<Object, Context, ?> getter) {
    if (notes.get("shown", Items.class).asList().contains(name)) {
      type.field(name, "", getter);
    } else {
      type.costlyField(name, "", getter);
    }
    if (notes.get("counts", Items.class).asList().contains(name)) {
      type.asCount();
    }
  }
}
