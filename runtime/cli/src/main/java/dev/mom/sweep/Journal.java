package dev.mom.sweep;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The log of every row that a sweep has finished, in order of finishing. The results file is made
 * from it. docs/sweeps.md gives the format.
 */
final class Journal {
  static final String FORMAT = "mom sweep";
  static final String VERSION = "1";

  /** A row's line has three strings before its params: "row", the index and the error. */
  private static final int ROW_HEAD = 3;

  final Columns columns;

  /** The digest of each file that was read, by its name. */
  final Map<String, String> files = new HashMap<>();

  /** Each list of fields that the results file has had columns for. */
  final Set<List<String>> layouts = new LinkedHashSet<>();

  private final JsonLines lines;
  private final int params;
  private final int size;
  private final List<List<String>> fieldLists = new ArrayList<>();
  private final Map<List<String>, Integer> fieldListNumbers = new HashMap<>();

  /**
   * The offset of each combination's row, negated if it failed, or 0. A second half has those of
   * the rows that these replaced. It is a scratch file, so that the heap does not grow with the
   * grid.
   */
  private final LongBuffer offsets;

  private int succeeded;
  private int stored;

  /** Reads the lines from an offset on, and drops a last line that was cut short. */
  Journal(JsonLines lines, long start, Grid grid) throws IOException {
    this.lines = lines;
    params = grid.names.size();
    size = grid.size;
    columns = new Columns(grid.names);
    Path scratch = Files.createTempFile("mom-sweep", null);
    try (FileChannel file = FileChannel.open(scratch, READ, WRITE, DELETE_ON_CLOSE)) {
      offsets = file.map(FileChannel.MapMode.READ_WRITE, 0, 2L * size * Long.BYTES).asLongBuffer();
    }
    long offset = start;
    for (JsonLines.Line line = lines.at(offset); line != null; line = lines.at(offset)) {
      if (!replay(line.words(), offset)) {
        break;
      }
      offset = line.next();
    }
    lines.endAt(offset);
  }

  /** Applies a line to this object's state. Returns false if the line is damaged. */
  private boolean replay(List<String> words, long offset) {
    List<String> rest = words.subList(1, words.size());
    try {
      switch (words.get(0)) {
        case "file" -> files.put(rest.get(0), rest.get(1));
        case "columns" -> layouts.add(rest);
        case "fields" -> addFieldList(rest);
        case "row" -> note(decode(words), offset);
        default -> {
          return false;
        }
      }
      return true;
    } catch (IndexOutOfBoundsException | NumberFormatException damaged) {
      return false;
    }
  }

  private void append(String kind, List<String> rest) {
    List<String> words = new ArrayList<>(List.of(kind));
    words.addAll(rest);
    replay(words, lines.append(words));
  }

  void addFile(InputFiles.Input input) {
    if (!files.containsKey(input.name())) {
      append("file", List.of(input.name(), input.digest()));
    }
  }

  void addLayout(List<String> fields) {
    if (!layouts.contains(fields)) {
      append("columns", fields);
    }
  }

  private void addFieldList(List<String> fields) {
    fieldListNumbers.put(fields, fieldLists.size());
    fieldLists.add(fields);
  }

  void add(Row row) {
    List<String> words =
        new ArrayList<>(List.of("row", Integer.toString(row.index()), row.error()));
    words.addAll(row.params());
    for (Row.Printed record : row.records()) {
      if (!fieldListNumbers.containsKey(record.fields())) {
        append("fields", record.fields());
      }
      words.add(String.valueOf(fieldListNumbers.get(record.fields())));
      words.addAll(record.cells());
    }
    note(row, lines.append(words));
  }

  private Row decode(List<String> words) {
    List<Row.Printed> records = new ArrayList<>();
    for (int at = ROW_HEAD + params; at < words.size(); ) {
      List<String> fields = fieldLists.get(Integer.parseInt(words.get(at++)));
      records.add(new Row.Printed(fields, words.subList(at, at + fields.size())));
      at += fields.size();
    }
    int index = Objects.checkIndex(Integer.parseInt(words.get(1)), size);
    return new Row(index, words.subList(ROW_HEAD, ROW_HEAD + params), records, words.get(2));
  }

  private void note(Row row, long offset) {
    long earlier = offsets.get(row.index());
    if (earlier == 0) {
      stored++;
    } else {
      offsets.put(size + row.index(), earlier);
    }
    offsets.put(row.index(), row.failed() ? -offset : offset);
    succeeded += (row.failed() ? 0 : 1) - (earlier > 0 ? 1 : 0);
    columns.add(row);
  }

  void flush() throws IOException {
    lines.flush();
  }

  /** How many combinations have a row, failed or not. */
  int stored() {
    return stored;
  }

  int succeeded() {
    return succeeded;
  }

  boolean hasSucceeded(int index) {
    return offsets.get(index) > 0;
  }

  @Nullable Row row(int index) throws IOException {
    return rowAt(offsets.get(index));
  }

  /** The failed row that the present one took the place of. */
  @Nullable Row replaced(int index) throws IOException {
    return rowAt(offsets.get(size + index));
  }

  @Nullable Row firstFailed() throws IOException {
    for (int index = 0; succeeded < stored && index < size; index++) {
      if (offsets.get(index) < 0) {
        return row(index);
      }
    }
    return null;
  }

  private @Nullable Row rowAt(long offset) throws IOException {
    if (offset == 0) {
      return null;
    }
    JsonLines.Line line = lines.at(Math.abs(offset));
    if (line == null) {
      throw new IOException("its journal was changed while the sweep ran");
    }
    return decode(line.words());
  }
}
