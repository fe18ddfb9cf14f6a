package dev.mom.engine.library.data;

import dev.mom.data.file.CsvTable;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Vector;
import dev.mom.work.Refusal;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Shows a CSV file's table to scripts. A column is copied out when it is asked for. */
final class CsvSource implements Table.Source {
  private final CsvTable table;
  private final AtomicReferenceArray<SoftReference<Items>> copies;

  CsvSource(CsvTable table) {
    this.table = table;
    this.copies = new AtomicReferenceArray<>(table.namesWithLabels().size());
  }

  CsvTable table() {
    return table;
  }

  @Override
  public List<String> names() {
    return table.names();
  }

  @Override
  public List<String> namesWithLabels() {
    return table.namesWithLabels();
  }

  @Override
  public int rows() {
    return table.rows();
  }

  @Override
  public Object cell(int row, int column) {
    Object cell = table.cell(row, column);
    return cell == null ? None.NONE : cell;
  }

  @Override
  public Items column(int column) {
    SoftReference<Items> earlier = copies.get(column);
    Items copy = earlier == null ? null : earlier.get();
    if (copy == null) {
      copy = copyOf(column);
      copies.set(column, new SoftReference<>(copy));
    }
    return copy;
  }

  private Items copyOf(int column) {
    Refusal fault = table.fault(column);
    if (fault == null && !table.holdsBooleans(column)) {
      return new Vector(table.numbers(column));
    }
    Object[] cells = new Object[rows()];
    Arrays.setAll(cells, row -> cell(row, column));
    return ListValue.ofColumn(cells, fault);
  }

  @Override
  public Recipe recipe(Context context) {
    Map<String, Object> columns = new LinkedHashMap<>();
    Set<Object> missing = new LinkedHashSet<>();
    List<Object> unreadable = new ArrayList<>();
    for (String name : namesWithLabels()) {
      int column = columns.size();
      Items cells = column(column);
      columns.put(name, cells);
      Set<Object> refused = new LinkedHashSet<>();
      for (int row = 0; cells instanceof ListValue && row < rows(); row++) {
        context.poll();
        try {
          if (cells.get(row) instanceof String word && table.value(row, column) == null) {
            missing.add(word);
          }
        } catch (Refusal notANumber) {
          refused.add(cells.get(row));
        }
      }
      unreadable.add(Recipe.list(List.copyOf(refused)));
    }
    return Recipe.of(
        Recipe.Form.CSV_TABLE,
        RecordValue.of(columns),
        (double) (columns.size() - names().size()),
        Recipe.list(List.copyOf(missing)),
        Recipe.list(unreadable));
  }
}
