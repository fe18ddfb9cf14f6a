package dev.mom.data.file;

import dev.mom.data.file.CsvSample.Row;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a CSV file's table starts, and what its columns are called.
 *
 * @param names empty for a column without one
 * @param body the sample's rows of data
 * @param firstLine no row of data starts before this line
 */
record CsvHeader(boolean present, List<String> names, List<Row> body, long firstLine) {
  /** This many numbers rarely rise in equal steps by chance, as wavelengths or decades do. */
  private static final int EVEN_BY_DESIGN = 4;

  /** Where chance would give this many equal pairs, it gives none less than once in a hundred. */
  private static final int REPEATS_BY_CHANCE = 5;

  /** Row numbers start near 0, as years and ages do not. */
  private static final int MOST_SPACINGS_FROM_ZERO = 10;

  static CsvHeader find(CsvSample sample, CsvOptions options) {
    List<Row> rows = sample.rows;
    boolean headerless = Boolean.FALSE.equals(options.header());
    int start = options.skip() == null ? tableStart(rows, headerless) : 0;
    Row first = rows.get(start);
    List<Row> rest = rows.subList(start + 1, rows.size());
    if (!(options.header() == null ? isHeader(first, rest, sample) : options.header())) {
      List<String> unnamed = Collections.nCopies(first.cells().size(), "");
      return new CsvHeader(false, unnamed, rows.subList(start, rows.size()), first.line());
    }
    List<String> names = new ArrayList<>();
    first.cells().forEach(cell -> names.add(Normalizer.normalize(cell, Normalizer.Form.NFC)));
    // NumPy's savetxt writes the header as a comment.
    if (names.get(0).equals("#")
        && sample.separator.equals(CsvCellHandler.BLANKS)
        && names.size() > 1) {
      names.remove(0);
    } else if (names.get(0).startsWith("# ") && !names.get(0).startsWith("# of ")) {
      names.set(0, names.get(0).substring(2).strip());
    } else if (isOneShort(first, rest)) {
      if (options.header() == null && !startWithLabels(rest)) {
        throw sample.file.refusal(
            first.line(),
            "this row has one cell fewer than those below, whose first cells could be data or labels",
            "if they label the rows, as R writes them, say `header: true`",
            "otherwise add the missing name, or pass over a title with `skip:`");
      }
      names.add(0, "");
    }
    return new CsvHeader(true, names, rest, first.line() + 1);
  }

  /** R writes no header cell above the rows' labels, which are distinct and no fractions. */
  private static boolean isOneShort(Row names, List<Row> body) {
    int width = names.cells().size() + 1;
    return (width > 2 || names.quoted().get(0))
        && body.stream().allMatch(row -> row.cells().size() == width)
        && body.stream().anyMatch(row -> row.extent() == width)
        && body.stream().noneMatch(row -> Math.abs(DecimalParser.parse(row.cell(0)) % 1) > 0)
        && body.stream().map(row -> row.cell(0)).distinct().count() == body.size();
  }

  /** Whether the first cells are words, are in quotes, or number the rows. */
  private static boolean startWithLabels(List<Row> body) {
    int from = body.get(0).cell(0).equals("0") ? 0 : 1;
    return body.stream().allMatch(row -> row.quoted().get(0) || !Notation.isNumber(row.cell(0)))
        || IntStream.range(0, body.size())
            .allMatch(at -> body.get(at).cell(0).equals(String.valueOf(from + at)))
        || areSomeRowNumbers(body);
  }

  /**
   * Whether the first cells, which are distinct, are what is left of the numbers from 0 up after
   * rows were dropped or shuffled. Measurements that lay so close together would repeat, unless
   * they were taken at even intervals.
   */
  private static boolean areSomeRowNumbers(List<Row> body) {
    double[] sorted =
        body.stream().mapToDouble(row -> DecimalParser.parse(row.cell(0))).sorted().toArray();
    int count = sorted.length;
    double spacing = (sorted[count - 1] + 1) / count;
    return sorted[0] >= 0
        && sorted[0] <= MOST_SPACINGS_FROM_ZERO * spacing
        && count / spacing / 2 >= REPEATS_BY_CHANCE
        && IntStream.range(1, count).anyMatch(at -> sorted[at] == sorted[at - 1] + 1);
  }

  /** Passes over comments, and over titles and notes if a header follows them. */
  private static int tableStart(List<Row> rows, boolean headerless) {
    int last = rows.size() - 1;
    int top = (int) rows.stream().takeWhile(Row::isComment).count();
    // If every row starts with #, as colours do, none is a comment.
    top = top > last ? 0 : top;
    boolean quotedNames = rows.get(top).quoted().cardinality() > 1;
    if (headerless || (quotedNames && isOneShort(rows.get(top), rows.subList(top + 1, last + 1)))) {
      return top;
    }
    int extent = CsvSample.usual(rows, Row::extent);
    int full = top;
    while (full < last && !rows.get(full).spans(extent)) {
      full++;
    }
    int heading = lastHeading(rows, full, extent);
    if (!rows.get(heading).hasNumber()) {
      return heading;
    }
    // A header can be narrower than its data, or be written as a comment.
    Row above = rows.get(Math.max(0, full - 1));
    int extra = above.cells().size() - rows.get(full).cells().size();
    boolean fits =
        extra == 0
            || (extra == 1 && above.cell(0).equals("#"))
            || (full > top && isOneShort(above, rows.subList(full, last + 1)));
    return fits && !above.hasNumber() ? full - 1 : top;
  }

  /**
   * A row as wide as the table is only a note if a row of names follows it and precedes the
   * numbers, and either a blank row sets it off or it is a phrase, such as "Trial results, May".
   */
  private static int lastHeading(List<Row> rows, int first, int extent) {
    Row note = rows.get(first);
    boolean phrase = note.cell(0).contains(" ") || note.extent() != extent;
    int heading = first;
    for (int at = first + 1; at + 1 < rows.size() && !rows.get(at).hasNumber(); at++) {
      Row row = rows.get(at);
      boolean setOff =
          (row.afterBlank() && !note.hasNumber())
              || (phrase && at == first + 1 && Notation.isNumber(rows.get(at + 1).cell(0)));
      if (setOff && IntStream.range(0, extent).mapToObj(row::cell).noneMatch(Notation::isMissing)) {
        heading = at;
      }
      if (rows.get(at + 1).hasNumber()) {
        return Notation.isNumber(note.cell(0)) ? first : heading;
      }
    }
    return first;
  }

  private static boolean isHeader(Row first, List<Row> rest, CsvSample sample) {
    Row next = rest.isEmpty() ? first : rest.get(0);
    List<Double> numbers = new ArrayList<>();
    boolean wordOverNumber = false;
    boolean twoBooleans = false;
    boolean quotedAlone = false;
    for (int column = 0; column < first.extent(); column++) {
      String cell = first.cell(column);
      boolean overNumber = Notation.isNumber(next.cell(column));
      if (Notation.isNumber(cell)) {
        numbers.add(DecimalParser.parse(cell));
      } else {
        wordOverNumber |= overNumber && !Notation.isMissing(cell);
      }
      twoBooleans |= Notation.isBoolean(cell) && Notation.isBoolean(next.cell(column));
      quotedAlone |= overNumber && !next.quoted().get(column) && !cell.contains(sample.separator);
    }
    if (quotedAlone && first.quoted().nextClearBit(0) >= first.extent()) {
      return true;
    }
    if (numbers.isEmpty()) {
      return wordOverNumber || !twoBooleans;
    }
    // Names that are numbers count up, like years, or like the 0, 1, 2 of pandas.
    boolean pandasIndex = first.cell(0).isEmpty() && numbers.get(0) == 0;
    double step =
        numbers.size() < EVEN_BY_DESIGN ? 1 : Math.max(1, numbers.get(1) - numbers.get(0));
    boolean counting =
        (numbers.size() > 1 || pandasIndex)
            && IntStream.range(0, numbers.size())
                .allMatch(at -> numbers.get(at) == Math.rint(numbers.get(0)) + at * step);
    if (counting != (wordOverNumber || (pandasIndex && counting && numbers.size() > 1))) {
      throw sample.file.refusal(
          first.line(),
          "this row could be the columns' names or data",
          "say which with `header: true` or `header: false`, or pass over it with `skip:`");
    }
    return counting;
  }
}
