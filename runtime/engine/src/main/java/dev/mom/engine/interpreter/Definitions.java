package dev.mom.engine.interpreter;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The top-level names that a series of scripts has defined so far. Each script gets copies in a
 * frame of its own, so a later definition changes nothing that was made before it.
 */
public final class Definitions {
  record Kept(Symbol symbol, Object value) {}

  private final Map<String, Kept> kept = new HashMap<>();

  @Nullable Kept get(String name) {
    return kept.get(name);
  }

  Set<String> names() {
    return kept.keySet();
  }

  /** Takes over the names that have got their values. */
  void keep(Map<String, Symbol> names, Object[] frame) {
    names.forEach(
        (name, symbol) -> {
          if (frame[symbol.slot()] != null) {
            kept.put(name, new Kept(symbol, frame[symbol.slot()]));
          }
        });
  }
}
