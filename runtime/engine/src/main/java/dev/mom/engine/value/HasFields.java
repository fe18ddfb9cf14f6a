package dev.mom.engine.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that can stand before a dot. */
public interface HasFields {
  List<String> fieldNames();

  /** The names, with those that take work to find, as a tuning's `beta` does. */
  default List<String> allFieldNames(Context context) {
    return fieldNames();
  }

  /** The field's value, or null if there is no such field. It may refuse, or take long. */
  @Nullable Object field(String name, Context context);
}
