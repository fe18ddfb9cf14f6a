package dev.mom.data.file;

import dev.mom.data.file.CsvSample.Row;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a spreadsheet's row of totals from a row of data that happens to be called Total. */
final class TotalRow {
  private static final Pattern LABEL =
      Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt) ?:?");
  private static final Pattern LAST_DIGIT = Pattern.compile("\\d(?=[.,]?([eE].*)?$)");

  /** Rounding the rows explains at most this share of a sum. Otherwise 1 + 2 would pass for 4. */
  private static final double MOST_ROUNDING = 0.02;

  /** The relative error of adding up a long column of doubles. */
  private static final double SUMMATION_ERROR = 1e-12;

  private TotalRow() {}

  /** Whether the last row is labelled as a total, and each of its numbers is its column's sum. */
  static boolean ends(CsvTable table, Supplier<Row> lastRow) {
    int last = table.rows() - 1;
    if (last < 1
        || IntStream.range(0, table.columns.size())
            .noneMatch(
                at -> table.cell(last, at) instanceof String s && LABEL.matcher(s).matches())) {
      return false;
    }
    Row row = lastRow.get();
    boolean someSum = false;
    boolean someDiffer = false;
    for (int at = 0; at < table.names().size(); at++) {
      double sum = 0;
      for (int above = 0; above < last; above++) {
        sum += table.cell(above, at) instanceof Double value ? value : 0;
      }
      // A column of zeros says nothing either way.
      if (table.cell(last, at) instanceof Double total && (total != 0 || sum != 0)) {
        CsvColumn column = table.columns.get(at);
        double rounding = lastPlace(row.cell(column.position), column.notation) / 2;
        double ofRows = Math.min(last * rounding, MOST_ROUNDING * Math.abs(sum));
        boolean sums = Math.abs(total - sum) <= rounding + ofRows + SUMMATION_ERROR * Math.abs(sum);
        someSum |= sums;
        someDiffer |= !sums;
      }
    }
    if (someSum && someDiffer) {
      throw table.file.refusal(
          row.line(),
          "this row could be totals or data: it holds the sums of only some columns",
          "drop it with `totals: true`, or keep it with `totals: false`");
    }
    return someSum;
  }

  /** What a number's last printed digit is worth, found by changing that digit by one. */
  private static double lastPlace(String cell, Notation notation) {
    Matcher digit = LAST_DIGIT.matcher(cell);
    String neighbour = digit.replaceFirst(found -> "" + (Integer.parseInt(found.group()) ^ 1));
    return Math.abs(notation.read(neighbour) - notation.read(cell));
  }
}
