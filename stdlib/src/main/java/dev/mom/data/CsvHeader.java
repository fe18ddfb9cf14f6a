package dev.mom.data;

import dev.mom.data.CsvSample.Row;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Where a CSV file's table starts, and what its columns are called.
 *
 * @param names empty for a column without one
 * @param body the sample's rows of data
 * @param firstLine no row of data starts before this line
 */
record CsvHeader(boolean present, List<String> names, List<Row> body, long firstLine) {
  static CsvHeader find(CsvSample sample, CsvOptions options) {
    List<Row> rows = sample.rows;
    boolean headerless = Boolean.FALSE.equals(options.header());
    int start = options.skip() == null ? tableStart(rows, headerless) : 0;
    Row first = rows.get(start);
    List<Row> rest = rows.subList(start + 1, rows.size());
    if (!(options.header() == null ? isHeader(first, rest, sample.file) : options.header())) {
      List<String> unnamed = Collections.nCopies(first.cells().size(), "");
      return new CsvHeader(false, unnamed, rows.subList(start, rows.size()), first.line());
    }
    List<String> names = new ArrayList<>();
    for (String cell : first.cells()) {
      names.add(Normalizer.normalize(cell, Normalizer.Form.NFC));
    }
    // NumPy's savetxt writes the header as a comment.
    if (names.get(0).equals("#") && sample.separator == ' ' && names.size() > 1) {
      names.remove(0);
    } else if (names.get(0).startsWith("# ") && !names.get(0).startsWith("# of ")) {
      names.set(0, names.get(0).substring(2).strip());
    }
    return new CsvHeader(true, names, rest, first.line() + 1);
  }

  /** Passes over comments, and over titles and notes if a header follows them. */
  private static int tableStart(List<Row> rows, boolean headerless) {
    int top = 0;
    while (top < rows.size() - 1 && isRemark(rows.get(top))) {
      top++;
    }
    if (headerless) {
      return top;
    }
    int extent = CsvSample.usual(rows, Row::extent);
    int full = top;
    while (full < rows.size() - 1 && rows.get(full).extent() < extent) {
      if (rows.get(full).cells().size() >= extent && Notation.isNumber(rows.get(full).cell(0))) {
        break;
      }
      full++;
    }
    if (isTitleWithSeparator(rows, full)) {
      return full + 1;
    }
    if (!rows.get(full).hasNumber()) {
      return lastHeading(rows, full, extent);
    }
    if (full > 0) {
      Row above = rows.get(full - 1);
      int width = above.cells().size() - (above.cell(0).equals("#") && full == top ? 1 : 0);
      if (width == rows.get(full).cells().size() && !above.hasNumber()) {
        return full - 1;
      }
    }
    return top;
  }

  /** A phrase such as "Trial results, May" above one row of names and then numbers. */
  private static boolean isTitleWithSeparator(List<Row> rows, int at) {
    if (at + 2 >= rows.size() || !Notation.isNumber(rows.get(at + 2).cell(0))) {
      return false;
    }
    Row title = rows.get(at);
    Row names = rows.get(at + 1);
    boolean phrase = title.cell(0).contains(" ") || title.extent() != names.extent();
    return phrase
        && !Notation.isNumber(title.cell(0))
        && names.extent() == rows.get(at + 2).extent()
        && names.cells().stream().allMatch(CsvHeader::isName);
  }

  private static boolean isName(String cell) {
    return !Notation.isMissing(cell) && Character.isLetter(cell.charAt(0));
  }

  private static boolean isRemark(Row row) {
    return row.isComment() || (row.cell(0).equals("#") && !row.cell(1).isEmpty());
  }

  /** Notes as wide as the table are told from its header by the blank row below them. */
  private static int lastHeading(List<Row> rows, int first, int extent) {
    int heading = first;
    for (int at = first + 1; at < rows.size(); at++) {
      Row row = rows.get(at);
      if (row.hasNumber()) {
        return heading;
      }
      if (row.afterBlank()
          && row.extent() >= extent
          && row.cells().subList(0, extent).stream().noneMatch(Notation::isMissing)) {
        heading = at;
      }
    }
    return first;
  }

  private static boolean isHeader(Row first, List<Row> rest, DataFile file) {
    if (!first.hasNumber()) {
      return true;
    }
    List<Double> numbers = new ArrayList<>();
    boolean wordOverNumbers = false;
    for (int column = 0; column < first.extent(); column++) {
      String cell = first.cell(column);
      if (Notation.isNumber(cell)) {
        numbers.add(Numerals.parse(cell));
      } else if (!Notation.isMissing(cell) && !rest.isEmpty()) {
        wordOverNumbers |= Notation.isNumber(rest.get(0).cell(column));
      }
    }
    // Names that are numbers count up: pandas' 0, 1, 2, or years beside a label.
    boolean counting =
        numbers.size() > 1 && (numbers.get(0) == 0 || numbers.size() < first.extent());
    for (int at = 1; at < numbers.size(); at++) {
      counting &= numbers.get(at) == numbers.get(at - 1) + 1;
    }
    if (counting != wordOverNumbers) {
      throw file.refusal(
          first.line(),
          "this row could be the columns' names or data",
          "say which with `header: true` or `header: false`, or pass over it with `skip:`");
    }
    return counting;
  }
}
