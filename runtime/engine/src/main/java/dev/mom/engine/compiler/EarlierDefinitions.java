package dev.mom.engine.compiler;

import dev.mom.engine.interpreter.FrameLayout;
import dev.mom.engine.interpreter.Rope;
import dev.mom.engine.message.Suggestions;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.List;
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

  /** Defines a name as a {@code let} at the top level would. */
  public void define(String name, Object value) {
    Span span = new Span(new Source("<host>", name), 0, name.length());
    Symbol symbol = new Symbol(Symbol.Role.GLOBAL, span, new FrameLayout(null), 0, null, null);
    kept.put(name, new Kept(symbol, value));
  }

  /** Refuses a name that no entry has defined. */
  public Object value(String name, Budget budget) {
    Kept found = kept.get(name);
    if (found == null) {
      throw new Refusal(
          "no entry has defined `" + name + "`", Suggestions.hints(name, List.copyOf(names())));
    }
    return Rope.flat(found.value(), budget);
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
