package dev.mom.engine.value;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is not plain data, and so is compared and stored by how it is made. */
public interface Storable {
  /** The key of a value's own name in its {@link #notes}. */
  String NAME = "name";

  /** How to make the value again, or null if there is no way. It then equals only itself. */
  @Nullable Recipe recipe(Context context);

  /** What is stored with the value but does not count when it is compared, such as its name. */
  default Map<String, Object> notes(Context context) {
    return Map.of();
  }

  /**
   * Tells a value that has just been made how it was made. One that knows already, or has a recipe
   * of its own, ignores this.
   */
  default void rememberOrigin(Supplier<Recipe> origin) {}
}
