package dev.mom.engine.output;

import dev.mom.engine.value.ObjectValue;
import dev.mom.figure.Drawing;
import dev.mom.figure.Renderer;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the renderer of figures. It is in the module mom-report, which a host may leave out. */
public final class Figures {
  private Figures() {}

  /** The figure or the panels that a value is, or null. */
  public static @Nullable Drawing in(Object value) {
    return value instanceof ObjectValue<?> object && object.content() instanceof Drawing figure
        ? figure
        : null;
  }

  public static String svg(Drawing figure, Budget budget) {
    return renderer().svg(figure, budget::poll);
  }

  static Renderer renderer() {
    return ServiceLoader.load(Renderer.class, Renderer.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "this host cannot draw figures or pages",
                    "add dev.mom:mom-report to its dependencies"));
  }
}
