package dev.mom.data.file;

import dev.mom.work.Budget;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first rows of a CSV file that are not blank, split at one separator. */
final class CsvSample extends CsvCellHandler {
  // The sample must reach past any titles, and stay quick to read in a very wide file.
  private static final int ENOUGH_ROWS = 200;
  private static final int ENOUGH_CELLS = 20_000;
  private static final int FEWEST_ROWS = 8;

  /** A row that the separator leaves whole counts as many cells as would fit, at this length. */
  private static final int USUAL_CELL_LENGTH = 10;

  /** Rarer in text first: when two split the rows equally well, a comma is a decimal mark. */
  private static final List<String> SEPARATORS = List.of("\t", "::", ";", "|", ",");

  /** A row, with the positions of its cells that were in quotes. */
  record Row(long line, List<String> cells, BitSet quoted, boolean afterBlank) {
    /** The number of cells up to the last that holds something. */
    int extent() {
      int extent = cells.size();
      while (extent > 0 && cells.get(extent - 1).isEmpty()) {
        extent--;
      }
      return extent;
    }

    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    boolean hasNumber() {
      return cells.stream().anyMatch(Notation::isNumber);
    }

    /** Whether a cell that is neither quoted nor a number holds this text. */
    boolean hasBareWordWith(String text) {
      return IntStream.range(0, cells.size())
          .anyMatch(
              at -> !quoted.get(at) && cell(at).contains(text) && !Notation.isNumber(cell(at)));
    }

    /** Whether the row fills a table of this width, or is data whose last cells are empty. */
    boolean spans(int width) {
      return extent() >= width || (cells.size() >= width && Notation.isNumber(cell(0)));
    }

    /** A spreadsheet's errors, such as #DIV/0! and #NAME?, are cells and not comments. */
    boolean isComment() {
      return cell(0).startsWith("#")
          && !Notation.isMissing(cell(0))
          && !cell(0).matches("#[\\p{Lu}/0]+[!?]");
    }
  }

  final List<Row> rows = new ArrayList<>();
  final boolean wellQuoted;
  private List<String> cells = new ArrayList<>();
  private BitSet quoted = new BitSet();
  private int cellCount;
  private boolean afterBlank;

  /** Reads the rows from {@code firstLine} on. */
  CsvSample(TextHead head, String separator, long firstLine, Budget budget) {
    super(head.file, separator, firstLine, budget);
    try (Reader text = head.open()) {
      this.wellQuoted = read(text, true);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Splits at the given separator, or at the one that gives the most rows of one width. */
  static CsvSample of(DataFile file, CsvOptions options, Budget budget) {
    long firstLine = options.skip() == null ? 1 : options.skip() + 1L;
    TextHead head = new TextHead(file, options.charset());
    Function<String, CsvSample> split =
        separator -> new CsvSample(head, separator, firstLine, budget);
    if (options.separator() != null) {
      return split.apply(options.separator()).requireSplit("[\\s,;|]+|::");
    }
    CsvSample best =
        Collections.max(
            SEPARATORS.stream().map(split).toList(), Comparator.comparing(CsvSample::regularity));
    best = best.regularity() > 0 ? best : split.apply(",");
    CsvSample spaced = split.apply(BLANKS);
    return (spaced.beats(best) ? spaced : best).requireSplit("[^\\w.+-]+");
  }

  /** Text often has spaces, so they separate cells only where the rival separator fails. */
  private boolean beats(CsvSample rival) {
    if (regularity() == 0) {
      return false;
    }
    Row first = rows.get(0);
    if (rival.regularity() == 0) {
      // Words alone, or a lone name above cells such as "Apollo 11", are one column.
      return (first.quoted().get(0) && wellQuoted)
          || (first.extent() > 1 && rows.stream().anyMatch(Row::hasNumber))
          || rival.hasJoined("\\s+");
    }
    // A row that the rival leaves whole is a title if a header follows, and then no evidence.
    List<Row> split = rival.table().filter(row -> row.cells().size() > 1).toList();
    boolean ragged =
        split.stream().map(row -> row.cells().size()).distinct().count() > 1
            || split.stream().limit(1).anyMatch(Row::hasNumber);
    return table().noneMatch(row -> row.hasBareWordWith(rival.separator))
        && ((ragged && regularity() > rival.regularity())
            || (rival.hasJoined("\\s+") && regularity() >= rival.regularity()));
  }

  /** Whether some cell is mostly numbers, joined by what a regular expression matches. */
  private boolean hasJoined(String joint) {
    return table()
        .flatMap(row -> row.cells().stream())
        .map(Pattern.compile(joint)::split)
        .filter(parts -> parts.length > 1)
        .anyMatch(
            parts -> Arrays.stream(parts).filter(Notation::isNumber).count() > parts.length / 2);
  }

  private CsvSample requireSplit(String joint) {
    if (table().allMatch(row -> row.extent() == 1 && !row.hasNumber()) && hasJoined(joint)) {
      throw file.refusal(
          "the file reads as one column of text, whose cells hold several numbers",
          "name the text between the numbers with `separator:`");
    }
    return this;
  }

  private Stream<Row> table() {
    return rows.stream().filter(row -> !row.isComment());
  }

  /** The share of the rows that have the usual width, or 0 if that width is one cell. */
  private double regularity() {
    int width = usual(rows, row -> row.cells().size());
    long regular = rows.stream().filter(row -> row.cells().size() == width).count();
    return width < 2 ? 0 : regular / (rows.size() + (wellQuoted ? 0 : 1.0));
  }

  /** The commonest size, or the last of several. One cell counts half, as it is often a title. */
  static int usual(List<Row> rows, ToIntFunction<Row> size) {
    Map<Integer, Integer> weights = new HashMap<>();
    int usual = 0;
    int most = 0;
    for (Row row : rows) {
      int own = size.applyAsInt(row);
      int weight = row.isComment() ? 0 : weights.merge(own, own > 1 ? 2 : 1, Integer::sum);
      if (weight >= most) {
        most = weight;
        usual = own;
      }
    }
    return usual;
  }

  @Override
  void cell(int column, char[] text, int start, int length, boolean inQuotes) {
    cells.add(trim(text, start, length));
    quoted.set(column, inQuotes);
  }

  @Override
  boolean endRow(int count) {
    Row row = new Row(line(), cells, quoted, afterBlank);
    quoted = new BitSet();
    cells = new ArrayList<>();
    afterBlank = row.extent() == 0;
    if (!afterBlank) {
      rows.add(row);
      cellCount += count > 1 ? count : 1 + row.cell(0).length() / USUAL_CELL_LENGTH;
    }
    return rows.size() < FEWEST_ROWS || (rows.size() < ENOUGH_ROWS && cellCount < ENOUGH_CELLS);
  }
}
