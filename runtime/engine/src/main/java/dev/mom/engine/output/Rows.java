package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.EntryCount;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Any value as named columns and rows, for the file formats that hold nothing else. */
record Rows(List<String> header, int count, IntFunction<List<Object>> row) {
  static Rows of(Object value, Context context) {
    EntryCount.require(value, context);
    if (value instanceof Table table) {
      return new Rows(table.fieldNames(), table.size(), i -> cells(table.get(i)));
    }
    if (value instanceof MatrixValue matrix) {
      List<String> header = IntStream.range(0, matrix.columns()).mapToObj(i -> "c" + i).toList();
      return new Rows(header, matrix.size(), i -> matrix.get(i).asList());
    }
    List<Object> items = value instanceof Items list ? list.asList() : List.of(value);
    List<RecordValue> records = new ArrayList<>();
    Set<String> names = new LinkedHashSet<>();
    for (int i = 0; i < items.size() && records.size() == i; i++) {
      context.poll();
      RecordValue record = RecordView.of(items.get(i), context);
      if (record != null) {
        records.add(record);
        names.addAll(record.fieldNames());
      }
    }
    if (names.isEmpty() || records.size() < items.size()) {
      return new Rows(List.of("value"), items.size(), i -> List.of(items.get(i)));
    }
    return new Rows(List.copyOf(names), records.size(), i -> cells(records.get(i), names));
  }

  /** As {@link #of}, but a single record gets a row for each field. */
  static Rows forReading(Object value, Context context) {
    RecordValue record = RecordView.of(value, context);
    return record == null
        ? of(value, context)
        : new Rows(
            List.of("field", "value"),
            record.fieldNames().size(),
            i -> List.of(record.fieldNames().get(i), record.get(i)));
  }

  /** For each column, whether it holds numbers alone. */
  List<Boolean> numeric(Context context) {
    List<Boolean> numeric = new ArrayList<>(header.stream().map(name -> true).toList());
    for (int i = 0; i < count; i++) {
      context.poll();
      List<Object> cells = row.apply(i);
      for (int j = 0; j < cells.size(); j++) {
        numeric.set(j, numeric.get(j) && TextColumn.isNumeric(cells.subList(j, j + 1)));
      }
    }
    return numeric;
  }

  private static List<Object> cells(RecordValue record) {
    return IntStream.range(0, record.fieldNames().size()).mapToObj(record::get).toList();
  }

  private static List<Object> cells(RecordValue record, Set<String> names) {
    return names.stream()
        .map(name -> Objects.requireNonNullElse(record.get(name), None.NONE))
        .toList();
  }
}
