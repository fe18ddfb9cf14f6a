package dev.mom.engine.value;

import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of records with the same fields, stored by column. */
public final class Table extends Items implements HasFields {
  private final List<String> names;
  private final List<Items> columns;
  private final @Nullable Object origin;

  /** A table of columns that are equally long. */
  public Table(List<String> names, List<? extends Items> columns) {
    this(names, columns, null);
  }

  /** A table that remembers where its cells came from, so that errors can name their place. */
  public Table(List<String> names, List<? extends Items> columns, @Nullable Object origin) {
    this.names = List.copyOf(names);
    this.columns = List.copyOf(columns);
    this.origin = origin;
  }

  @Override
  public int size() {
    return columns.isEmpty() ? 0 : columns.get(0).size();
  }

  @Override
  public RecordValue get(int row) {
    Object[] cells = new Object[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = columns.get(i).get(row);
    }
    return new RecordValue(names, cells);
  }

  @Override
  public List<String> fieldNames() {
    return names;
  }

  @Override
  public @Nullable Items field(String name, Context context) {
    return column(name);
  }

  public List<Items> columns() {
    return columns;
  }

  public @Nullable Items column(String name) {
    int at = names.indexOf(name);
    return at < 0 ? null : columns.get(at);
  }

  public @Nullable Object origin() {
    return origin;
  }

  /** This table and one more row, which has the same fields. */
  Table followedBy(RecordValue row, Budget budget) {
    List<Items> longer = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      longer.add(Values.appendItem(columns.get(i), row.cell(names, i), budget));
    }
    return new Table(names, longer);
  }
}
