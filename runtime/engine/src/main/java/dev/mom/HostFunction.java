package dev.mom;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A host's code that scripts can call. What it throws becomes the cause of a diagnostic. */
public interface HostFunction {
  /**
   * Computes a result, which is whatever {@link Mom#value} takes.
   *
   * @param arguments one for each parameter, in their order
   */
  @Nullable Object call(List<Value> arguments);
}
