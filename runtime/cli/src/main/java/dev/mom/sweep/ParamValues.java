package dev.mom.sweep;

import dev.mom.Mom;
import dev.mom.Script;
import dev.mom.Value;
import dev.mom.setting.ParamSetting;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The values of one param. A list stays in the engine's compact form. */
final class ParamValues {
  static final Set<Value.Type> LISTS =
      EnumSet.of(Value.Type.VECTOR, Value.Type.MATRIX, Value.Type.TABLE, Value.Type.LIST);

  /**
   * One comma-separated part of a setting. It expands if it is a list that stands for its items.
   */
  private record Part(String text, Value value, boolean expands) {}

  final String name;

  /** Each part, by the position of its first value. */
  private final TreeMap<Long, Part> parts = new TreeMap<>();

  private long size;

  ParamValues(ParamSetting setting, Script script, Mom mom) {
    name = setting.name();
    boolean takesLists = setting.param(script).defaultText().startsWith("[");
    List<String> texts = Commas.split(setting.text());
    for (String text : texts) {
      if (text.isEmpty()) {
        throw setting.refusal("a value is missing");
      }
      ParamSetting one = new ParamSetting(name, text);
      boolean inBrackets = text.startsWith("[");
      Value value = inBrackets ? one.evaluate(mom) : one.value(script, mom);
      boolean expands =
          LISTS.contains(value.type()) && (texts.size() == 1 || !(inBrackets || takesLists));
      if (expands && value.size() == 0) {
        throw one.refusal("the list is empty");
      }
      parts.put(size, new Part(text, value, expands));
      size += expands ? value.size() : 1;
    }
  }

  long size() {
    return size;
  }

  Value value(int position) {
    Map.Entry<Long, Part> found = part(position);
    Part part = found.getValue();
    return part.expands() ? part.value().get((int) (position - found.getKey())) : part.value();
  }

  /**
   * A function or noise has no value that a cell could hold, so its cell is the text of the
   * setting.
   */
  String cell(int position, Mom mom) {
    Part part = part(position).getValue();
    Value.Type type = part.value().type();
    return type == Value.Type.FUNCTION || type == Value.Type.NOISE || type == Value.Type.PROBLEM
        ? mom.value(part.text()).toCell()
        : value(position).toCell();
  }

  private Map.Entry<Long, Part> part(int position) {
    return Objects.requireNonNull(parts.floorEntry((long) position));
  }

  /** The texts decide the values, along with any files that they read. */
  void addTo(Digest digest) {
    digest.add(name);
    digest.add(Integer.toString(parts.size()));
    parts.values().forEach(part -> digest.add(part.text()));
  }
}
