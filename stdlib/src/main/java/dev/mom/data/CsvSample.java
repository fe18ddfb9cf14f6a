package dev.mom.data;

import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The first rows of a CSV file that are not blank, split at one separator. */
final class CsvSample extends CsvRows {
  private static final int ENOUGH_ROWS = 200;
  private static final int ENOUGH_CELLS = 20_000;
  private static final int FEWEST_ROWS = 8;

  /** Rarer in text first: when two split the rows equally well, a comma is a decimal mark. */
  private static final char[] SEPARATORS = {'\t', ';', '|', ','};

  record Row(long line, List<String> cells, boolean afterBlank) {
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

    boolean isComment() {
      return cell(0).startsWith("#") && cell(0).length() > 1 && !Notation.isMissing(cell(0));
    }
  }

  final List<Row> rows = new ArrayList<>();
  private final boolean wellQuoted;
  private List<String> cells = new ArrayList<>();
  private int cellCount;
  private boolean afterBlank;

  private CsvSample(DataFile file, CsvOptions options, char separator, Budget budget) {
    super(file, separator, options.skip() == null ? 1 : options.skip() + 1L, budget);
    this.wellQuoted = read(options.charset(), true);
  }

  /** Splits at the given separator, or at the one that gives the most rows of one width. */
  static CsvSample of(DataFile file, CsvOptions options, Budget budget) {
    if (options.separator() != null) {
      return new CsvSample(file, options, options.separator().charAt(0), budget);
    }
    CsvSample best = null;
    for (char separator : SEPARATORS) {
      CsvSample sample = new CsvSample(file, options, separator, budget);
      if (best == null || sample.regularity() > best.regularity()) {
        best = sample;
      }
    }
    if (best != null && best.regularity() > 0) {
      return best;
    }
    // Spaces are common within text, so they separate numbers only.
    CsvSample spaced = new CsvSample(file, options, ' ', budget);
    return spaced.regularity() > 0
            && spaced.rows.get(spaced.rows.size() - 1).cells().stream().allMatch(Notation::isNumber)
        ? spaced
        : new CsvSample(file, options, ',', budget);
  }

  /** The share of the rows that have the usual width, or 0 if that width is one cell. */
  private double regularity() {
    int width = usual(rows, row -> row.cells().size());
    long regular = rows.stream().filter(row -> row.cells().size() == width).count();
    return width < 2 ? 0 : regular / (rows.size() + (wellQuoted ? 0 : 1.0));
  }

  /** The commonest size, and of equally common ones the last. Sizes of 1 count half: titles. */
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

  boolean wellQuoted() {
    return wellQuoted;
  }

  @Override
  void cell(int column, char[] text, int start, int length) {
    cells.add(trim(text, start, length));
  }

  @Override
  boolean endRow(int count) {
    Row row = new Row(line(), cells, afterBlank);
    cells = new ArrayList<>();
    afterBlank = row.extent() == 0;
    if (!afterBlank) {
      rows.add(row);
      cellCount += count;
    }
    return rows.size() < FEWEST_ROWS || (rows.size() < ENOUGH_ROWS && cellCount < ENOUGH_CELLS);
  }
}
