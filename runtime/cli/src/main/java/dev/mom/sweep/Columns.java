package dev.mom.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the printed fields that need columns. The order in which rows come makes no difference. */
final class Columns {
  static final String ERROR = "error";

  /**
   * Where a field first appears in grid order, and whether it ever differs from a param of its
   * name.
   */
  private static final class Field {
    long first = Long.MAX_VALUE;
    boolean needed;
  }

  private final List<String> params;
  private final Map<String, Field> fields = new HashMap<>();
  private List<String> needed = List.of();
  private boolean changed;

  Columns(List<String> params) {
    this.params = params;
  }

  void add(Row row) {
    long place = (long) row.index() << Integer.SIZE;
    for (Row.Printed record : row.records()) {
      for (int i = 0; i < record.fields().size(); i++, place++) {
        String name = record.fields().get(i);
        Field field = fields.computeIfAbsent(name, absent -> new Field());
        if (place < field.first) {
          field.first = place;
          changed = true;
        }
        if (!field.needed && !repeatsParam(name, record.cells().get(i), row)) {
          field.needed = true;
          changed = true;
        }
      }
    }
  }

  private boolean repeatsParam(String name, String cell, Row row) {
    int param = params.indexOf(name);
    return param >= 0 && row.params().get(param).equals(cell);
  }

  /** The fields, in the order of their columns. */
  List<String> fields() {
    if (changed) {
      changed = false;
      needed =
          fields.entrySet().stream()
              .filter(entry -> entry.getValue().needed)
              .sorted(Comparator.comparingLong(entry -> entry.getValue().first))
              .map(Map.Entry::getKey)
              .toList();
    }
    return needed;
  }

  static List<String> header(List<String> params, List<String> fields) {
    List<String> header = new ArrayList<>(params);
    for (String field : fields) {
      String name = field;
      if (params.contains(field) || field.equals(ERROR)) {
        do {
          name = "printed_" + name;
        } while (header.contains(name) || fields.contains(name));
      }
      header.add(name);
    }
    header.add(ERROR);
    return header;
  }
}
