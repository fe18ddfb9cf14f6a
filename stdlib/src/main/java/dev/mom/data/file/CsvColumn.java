package dev.mom.data.file;

import dev.mom.data.file.CsvSample.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of one column of a CSV file, apart from its numbers. */
final class CsvColumn {
  /** Its place in the file, from 0. */
  final int position;

  final String name;
  final Notation notation;

  /** Its place among the columns of numbers, or -1 for a column of text. */
  final int slot;

  /** Every cell of a column of text. */
  final List<String> texts = new ArrayList<>();

  /** By row, the cells of a column of numbers that are neither numbers nor missing. */
  final Map<Integer, String> nonNumbers = new HashMap<>();

  /** The first row whose cell is not a number, or -1, and that cell. */
  int faultRow = -1;

  String faultCell = "";

  /** The first row whose number is infinite, or -1. */
  int infiniteRow = -1;

  /** Whether to try {@link Notation#readPlain} first. False once it has missed a finite number. */
  boolean plain;

  /** Whether any cell holds something. */
  boolean used;

  private CsvColumn(int position, String name, Notation notation, int slot) {
    this.position = position;
    this.name = name;
    this.notation = notation;
    this.slot = slot;
    this.plain = slot >= 0;
  }

  /** This column before any row is read. */
  CsvColumn emptyCopy() {
    return new CsvColumn(position, name, notation, slot);
  }

  /** Appends the same column of a later piece, which follows {@code rows} rows. */
  void addAll(CsvColumn later, int rows) {
    texts.addAll(later.texts);
    later.nonNumbers.forEach((row, cell) -> nonNumbers.put(rows + row, cell));
    if (faultRow < 0 && later.faultRow >= 0) {
      faultRow = rows + later.faultRow;
      faultCell = later.faultCell;
    }
    if (infiniteRow < 0 && later.infiniteRow >= 0) {
      infiniteRow = rows + later.infiniteRow;
    }
    used |= later.used;
  }

  boolean isText() {
    return slot < 0;
  }

  /** Judges from the first rows which columns are text, and how the others write numbers. */
  static CsvColumn[] fromSample(CsvHeader header, String separator, @Nullable String decimal) {
    Tally[] tallies = new Tally[header.names().size()];
    Arrays.setAll(tallies, column -> new Tally(header.body(), column));
    boolean points = Arrays.stream(tallies).anyMatch(tally -> !tally.isText() && tally.points > 0);
    boolean commas = Arrays.stream(tallies).anyMatch(tally -> !tally.isText() && tally.commas > 0);
    Notation ofFile;
    if (points != commas) {
      ofFile = points ? Notation.POINT : Notation.COMMA;
    } else {
      ofFile = commas || separator.equals(";") ? Notation.EITHER : Notation.LIKELY_POINT;
    }
    CsvColumn[] columns = new CsvColumn[tallies.length];
    int slots = 0;
    for (int column = 0; column < columns.length; column++) {
      Tally tally = tallies[column];
      Notation notation = ofFile;
      if (tally.booleans > tally.numbers) {
        notation = Notation.BOOLEAN;
      } else if (decimal != null) {
        notation = decimal.equals(".") ? Notation.POINT : Notation.COMMA;
      } else if (tally.points + tally.commas > 0) {
        notation = tally.points >= tally.commas ? Notation.POINT : Notation.COMMA;
      } else if (ofFile == Notation.COMMA && separator.equals(",")) {
        // One quoted "2,5" must not turn every 1.234 of a comma-separated file into 1234.
        notation = Notation.EITHER;
      }
      columns[column] =
          new CsvColumn(
              column, header.names().get(column), notation, tally.isText() ? -1 : slots++);
    }
    return columns;
  }

  /** Counts a column's cells by what they can be. */
  private static final class Tally {
    int numbers;
    int booleans;
    int words;
    int points;
    int commas;

    Tally(List<Row> rows, int column) {
      rows.forEach(row -> add(row.cell(column)));
    }

    private void add(String cell) {
      boolean point = !Double.isNaN(Notation.POINT.read(cell));
      boolean comma = !Double.isNaN(Notation.COMMA.read(cell));
      numbers += point || comma ? 1 : 0;
      booleans += Notation.isBoolean(cell) ? 1 : 0;
      words += point || comma || Notation.isBoolean(cell) || Notation.isMissing(cell) ? 0 : 1;
      points += point && !comma ? 1 : 0;
      commas += comma && !point ? 1 : 0;
    }

    boolean isText() {
      return words > numbers + booleans;
    }
  }
}
