package dev.mom.engine.compiler;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The top-level names that earlier entries of a REPL or notebook have defined. Each entry gets
 * copies of them in its own frame, so redefining a name does not affect older functions.
 */
public final class EarlierDefinitions {
  record Kept(Symbol symbol, Object value) {}

  private final Map<String, Kept> kept = new HashMap<>();

  @Nullable Kept get(String name) {
    return kept.get(name);
  }

  Set<String> names() {
    return kept.keySet();
  }

  /** Keeps the names that have a value. An entry that failed halfway leaves the others unset. */
  void keep(Map<String, Symbol> names, Object[] frame) {
    names.forEach(
        (name, symbol) -> {
          if (frame[symbol.slot()] != null) {
            kept.put(name, new Kept(symbol, frame[symbol.slot()]));
          }
        });
  }
}
