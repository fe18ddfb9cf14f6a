package dev.mom;

import dev.mom.engine.value.Context;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that a host gives to one script, which hide the engine's. Each is converted only when
 * the script uses it, as a host's scope may hold large arrays, and objects that are not meant for
 * Mom.
 */
final class ScriptBindings extends AbstractMap<String, Object> {
  private final Map<String, ?> own;
  private final Map<String, Object> values;
  private final Set<String> converted = new HashSet<>();
  private final Host host;
  private final Context context;

  ScriptBindings(Map<String, ?> own, Map<String, Object> engines, Host host, Context context) {
    this.own = own;
    this.values = new HashMap<>(engines);
    this.host = host;
    this.context = context;
  }

  @Override
  public @Nullable Object get(Object key) {
    if (key instanceof String name && own.containsKey(name) && converted.add(name)) {
      values.put(name, host.values.toMom(name, own.get(name), context));
    }
    return values.get(key);
  }

  @Override
  public Set<String> keySet() {
    Set<String> all = new HashSet<>(values.keySet());
    all.addAll(own.keySet());
    return all;
  }

  @Override
  public Set<Entry<String, Object>> entrySet() {
    own.keySet().forEach(this::get);
    return values.entrySet();
  }
}
