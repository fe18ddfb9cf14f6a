package dev.mom.engine.value;

import dev.mom.work.Budget;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of records with the same fields, stored by column. */
public final class Table extends Items implements HasFields {
  private final List<String> names;
  private final List<Items> columns;
  private final @Nullable Source source;
  private final List<String> categories;

  /** Holds a table's cells in a form of its own, such as that of the file they came from. */
  public interface Source {
    List<String> names();

    /** Those names, and then any of row labels, which are given only when asked for by name. */
    default List<String> namesWithLabels() {
      return names();
    }

    int rows();

    Object cell(int row, int column);

    Items column(int column);

    /** How to make the table again without its file. */
    Recipe recipe(Context context);
  }

  /** A table of columns that are equally long. */
  public Table(List<String> names, List<? extends Items> columns) {
    this(names, columns, List.of());
  }

  private Table(List<String> names, List<? extends Items> columns, List<String> categories) {
    this.categories = List.copyOf(categories);
    this.names = List.copyOf(names);
    this.columns = List.copyOf(columns);
    this.source = null;
  }

  /** A table of a record's lists, which are equally long. */
  public static Table ofColumns(RecordValue columns) {
    return new Table(
        columns.fieldNames(), columns.asMap().values().stream().map(Items.class::cast).toList());
  }

  /** A table that asks for a column only when it needs it. */
  public Table(Source source) {
    this.names = source.names();
    this.columns =
        new AbstractList<>() {
          @Override
          public Items get(int column) {
            return source.column(column);
          }

          @Override
          public int size() {
            return source.names().size();
          }
        };
    this.source = source;
    this.categories = List.of();
  }

  @Override
  public int size() {
    return source != null ? source.rows() : columns.isEmpty() ? 0 : columns.get(0).size();
  }

  @Override
  public RecordValue get(int row) {
    Object[] cells = new Object[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = source != null ? source.cell(row, i) : columns.get(i).get(row);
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
    int at = (source == null ? names : source.namesWithLabels()).indexOf(name);
    return at < 0 ? null : source == null ? columns.get(at) : source.column(at);
  }

  public @Nullable Source source() {
    return source;
  }

  /** The columns that a host has marked as holding labels, even if those are numbers. */
  public List<String> categories() {
    return categories;
  }

  public Table withCategories(List<String> marked) {
    return new Table(names, columns, marked);
  }

  /** This table and one more row, which has the same fields. */
  Table followedBy(RecordValue row, Budget budget) {
    List<Items> longer = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      longer.add(Values.appendItem(columns.get(i), row.cell(names, i), budget));
    }
    return new Table(names, longer, categories);
  }
}
