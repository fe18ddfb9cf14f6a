package dev.mom.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines of a results file that has columns for certain fields. */
final class CsvLayout {
  private static final List<Row.Printed> NOTHING = List.of(new Row.Printed(List.of(), List.of()));

  final List<String> fields;

  private final List<String> header;
  private final Map<String, Integer> columns = new HashMap<>();
  private final StringWriter text = new StringWriter();
  private final CsvWriter csv =
      CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(text);

  CsvLayout(List<String> params, List<String> fields) {
    this.fields = fields;
    header = Columns.header(params, fields);
    fields.forEach(field -> columns.put(field, params.size() + columns.size()));
  }

  byte[] header() {
    return line(header.toArray(new String[0]));
  }

  /** A line for each record, or a single one if there are none. */
  List<byte[]> lines(Row row) {
    List<byte[]> lines = new ArrayList<>();
    for (Row.Printed record : row.records().isEmpty() ? NOTHING : row.records()) {
      String[] cells = row.params().toArray(new String[header.size()]);
      Arrays.fill(cells, row.params().size(), cells.length, "");
      for (int i = 0; i < record.fields().size(); i++) {
        Integer column = columns.get(record.fields().get(i));
        if (column != null) {
          cells[column] = record.cells().get(i);
        }
      }
      cells[cells.length - 1] = row.error();
      lines.add(line(cells));
    }
    return lines;
  }

  private byte[] line(String[] cells) {
    text.getBuffer().setLength(0);
    csv.writeRecord(cells);
    return text.toString().getBytes(UTF_8);
  }
}
