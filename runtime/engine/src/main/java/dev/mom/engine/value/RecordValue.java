package dev.mom.engine.value;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Named values, in the order in which they were given. */
public final class RecordValue implements HasFields {
  private final List<String> names;
  private final Object[] values;
  private final boolean holdsReals;

  /** Takes over the distinct names, and the array with a value for each. */
  public RecordValue(List<String> names, Object[] values) {
    this(names, values, false);
  }

  private RecordValue(List<String> names, Object[] values, boolean holdsReals) {
    this.names = names;
    this.values = values;
    this.holdsReals = holdsReals;
  }

  /** The same record for a reader that tells 1.0 from 1, such as a framework's optimizer. */
  public RecordValue asReals() {
    return new RecordValue(names, values, true);
  }

  /** Whether its numbers are to be written with a decimal point, even if they are whole. */
  public boolean holdsReals() {
    return holdsReals;
  }

  /** A record in the map's order. */
  public static RecordValue of(Map<String, ?> fields) {
    return new RecordValue(List.copyOf(fields.keySet()), fields.values().toArray());
  }

  @Override
  public List<String> fieldNames() {
    return names;
  }

  @Override
  public @Nullable Object field(String name, Context context) {
    return get(name);
  }

  public @Nullable Object get(String name) {
    int at = names.indexOf(name);
    return at < 0 ? null : values[at];
  }

  /** A field that must be there, and of this class. */
  public <T> T get(String name, Class<T> type) {
    return type.cast(Objects.requireNonNull(get(name), name));
  }

  /** The value of the field at this position in {@link #fieldNames}. */
  public Object get(int position) {
    return values[position];
  }

  /** A copy of the fields, in their order. */
  public Map<String, Object> asMap() {
    Map<String, Object> fields = new LinkedHashMap<>();
    names.forEach(name -> fields.put(name, values[fields.size()]));
    return fields;
  }

  /** Whether the fields are exactly these, in any order. */
  boolean hasFields(List<String> wanted) {
    return names.equals(wanted) || (names.size() == wanted.size() && names.containsAll(wanted));
  }

  /** The value for one column of a table that has this record's fields. */
  Object cell(List<String> columns, int column) {
    String name = columns.get(column);
    return values[name.equals(names.get(column)) ? column : names.indexOf(name)];
  }
}
