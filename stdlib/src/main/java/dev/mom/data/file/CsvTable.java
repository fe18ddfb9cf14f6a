package dev.mom.data.file;

import dev.mom.data.Cells;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table from a CSV file. A bad cell is an error only once its column is used as numbers. */
public final class CsvTable implements Cells {
  final DataFile file;

  /** The columns of data, and after them those that label the rows. */
  final List<CsvColumn> columns;

  private final int labels;
  private final List<String> names;
  private final NumberBlock block;
  private final long[] lines;

  CsvTable(DataFile file, List<CsvColumn> columns, NumberBlock block, long[] lines) {
    this.file = file;
    this.block = block;
    this.lines = lines;
    Set<String> taken = new HashSet<>();
    for (CsvColumn column : columns) {
      if (!column.name.isEmpty() && !taken.add(column.name)) {
        throw file.refusal("two columns are called " + DataFile.quote(column.name));
      }
    }
    List<String> names = new ArrayList<>();
    for (CsvColumn column : columns) {
      String name = column.name;
      if (name.isEmpty()) {
        name = "x" + names.size();
        while (!taken.add(name)) {
          name += "_";
        }
      }
      names.add(name);
    }
    // Nameless columns before the first named one are what pandas and R label the rows with.
    int nameless = (int) columns.stream().takeWhile(column -> column.name.isEmpty()).count();
    this.labels = nameless == columns.size() ? 0 : nameless;
    this.columns = new ArrayList<>(columns);
    Collections.rotate(this.columns, -labels);
    Collections.rotate(names, -labels);
    this.names = List.copyOf(names);
  }

  @Override
  public int rows() {
    return block.rows();
  }

  /** The names of the columns of data. One that has none is called x0, x1 and so on. */
  public List<String> names() {
    return names.subList(0, names.size() - labels);
  }

  /** Those names, and then the names of the row labels. A column's number is its place here. */
  public List<String> namesWithLabels() {
    return names;
  }

  public boolean holdsBooleans(int column) {
    return columns.get(column).notation == Notation.BOOLEAN;
  }

  /** A Double, a Boolean, a String, or null for a missing value. */
  public @Nullable Object cell(int row, int column) {
    CsvColumn source = columns.get(column);
    if (source.isText()) {
      return source.texts.get(row);
    }
    double value = block.get(row, source.slot);
    if (Double.isNaN(value)) {
      String text = source.nonNumbers.get(row);
      return text != null && Notation.isBoolean(text) ? Boolean.valueOf(text) : text;
    }
    return holdsBooleans(column) ? (Object) (value == 1) : (Object) value;
  }

  /** A fresh array of the column's numbers. Refuses a cell that is not one, naming its place. */
  public double[] numbers(int column) {
    return block.column(slot(column));
  }

  /** Why the column cannot be used as numbers, or null if it can. */
  public @Nullable Refusal fault(int column) {
    CsvColumn source = columns.get(column);
    if (!isRow(source.faultRow)) {
      return null;
    }
    return notANumber(source.faultRow, column, source.faultCell);
  }

  private Refusal notANumber(int row, int column, String cell, String... hints) {
    String quoted = DataFile.quote(cell);
    if (holdsBooleans(column) || !Notation.isNumber(cell)) {
      String wanted = holdsBooleans(column) ? "true or false" : "a number";
      String cause = cell.isEmpty() ? "the cell is empty" : quoted + " is not " + wanted;
      return refusal(row, column, cause, hints);
    }
    String cause =
        switch (columns.get(column).notation) {
          case POINT -> " does not fit the decimal point that the column is read with";
          case COMMA -> " does not fit the decimal comma that the column is read with";
          default -> " could be read two ways, with decimals or with thousands";
        };
    return refusal(
        row,
        column,
        quoted + cause,
        "name the decimal mark with `decimal: \".\"` or `decimal: \",\"`");
  }

  @Override
  public String name(int column) {
    return names.get(column);
  }

  /**
   * As {@link #cell}, but a word such as NA is missing among words too. A number that could not be
   * read is refused here, so that it never passes for a label.
   */
  @Override
  public @Nullable Object value(int row, int column) {
    Object cell = cell(row, column);
    if (!(cell instanceof String text)) {
      return cell;
    }
    if (!columns.get(column).isText() && Notation.isNumber(text)) {
      throw notANumber(row, column, text);
    }
    return Notation.isMissingAmongWords(text) ? null : text;
  }

  @Override
  public Refusal unusable(int row, int column, String... hints) {
    Object cell = cell(row, column);
    if (cell instanceof Double) {
      return refusal(row, column, "a dataset cannot hold an infinite number");
    }
    CsvColumn source = columns.get(column);
    if (cell == null && row == source.faultRow) {
      return notANumber(row, column, source.faultCell, hints);
    }
    if (value(row, column) == null) {
      return refusal(row, column, "the value is missing", hints);
    }
    boolean numeral = Notation.isNumber(String.valueOf(cell));
    return numeral
        ? refusal(row, column, "the column holds mostly words", hints)
        : notANumber(row, column, String.valueOf(cell), hints);
  }

  @Override
  public Optional<Matrix> finiteColumns(int[] chosen, boolean ones, Budget budget) {
    if (rows() == 0) {
      throw file.refusal("there is a header but no data");
    }
    int[] slots = new int[chosen.length];
    for (int at = 0; at < slots.length; at++) {
      budget.poll();
      CsvColumn column = columns.get(chosen[at]);
      if (column.isText() || isRow(column.faultRow) || isRow(column.infiniteRow)) {
        return Optional.empty();
      }
      slots[at] = column.slot;
    }
    return Optional.of(block.features(slots, ones, budget));
  }

  /** False for -1, and for a row of totals that was left out. */
  private boolean isRow(int row) {
    return row >= 0 && row < rows();
  }

  private int slot(int column) {
    Refusal fault = fault(column);
    if (fault != null) {
      throw fault;
    }
    return columns.get(column).slot;
  }

  private Refusal refusal(int row, int column, String cause, String... hints) {
    String place =
        "column "
            + (columns.get(column).position + 1)
            + " ("
            + DataFile.quote(names.get(column))
            + ")";
    return new Refusal(file.name() + ", line " + lines[row] + ", " + place + ": " + cause, hints);
  }
}
