package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the real matrices of NIST's Matrix Market exchange format. */
public final class MatrixMarket {
  private static final String BANNER_HINT =
      "the first line reads like `%%MatrixMarket matrix coordinate real general`";

  /** Fortran writes 1.5D+03, and drops the letter before three digits: 1.5-103. */
  private static final Pattern FORTRAN_EXPONENT =
      Pattern.compile("[dDqQ]|(?=[+-]\\d{3}$)(?<=\\.\\d{1,40})");

  private final DataFile file;
  private final Words words;
  private final Budget budget;
  private final boolean coordinate;
  private final String field;

  /** What an entry is multiplied by across the diagonal, or 0 if all entries are given. */
  private final int mirrorSign;

  private final int rows;
  private final int columns;

  /** Whether a value has needed the slower reading, which takes the usual form too. */
  private boolean fortran;

  /** A coordinate file gives a sparse matrix, and an array file a dense one. */
  public static Matrix read(DataFile file, Budget budget) {
    try (Words words = new Words(file, budget)) {
      MatrixMarket reader = new MatrixMarket(file, words, budget);
      return reader.coordinate ? reader.readCoordinates() : reader.readArray();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private MatrixMarket(DataFile file, Words words, Budget budget) throws IOException {
    this.file = file;
    this.words = words;
    this.budget = budget;
    if (!words.next() || !words.text().matches("(?i)%%?MatrixMarket")) {
      throw words.refusal("the Matrix Market banner is missing", BANNER_HINT);
    }
    keyword(words, "matrix");
    coordinate = keyword(words, "coordinate", "array").equals("coordinate");
    field = keyword(words, "real", "double", "integer", "unsigned-integer", "pattern");
    mirrorSign =
        switch (keyword(words, "general", "symmetric", "skew-symmetric", "hermitian")) {
          case "general" -> 0;
          case "skew-symmetric" -> -1;
          default -> 1;
        };
    if (field.equals("pattern") && !coordinate) {
      throw words.refusal("a pattern matrix must be in coordinate format");
    }
    words.commentsStartWith('%');
    endLine(words, "the banner");
    rows = size(words, words.next(), "rows", Sizes.MAX_SIDE);
    columns = size(words, words.nextOnLine(), "columns", Sizes.MAX_SIDE);
    if (rows == 0 || columns == 0) {
      throw words.refusal("a matrix needs at least one row and one column");
    }
    if (mirrorSign != 0 && rows != columns) {
      throw words.refusal("a matrix with a symmetry must be square, not " + rows + " x " + columns);
    }
  }

  private static String keyword(Words words, String... allowed) throws IOException {
    String word = words.nextOnLine() ? words.text().toLowerCase(Locale.ROOT) : "";
    if (word.equals("complex")) {
      throw words.refusal("the matrix is complex, and Mom works with real numbers");
    }
    if (!List.of(allowed).contains(word)) {
      String found = word.isEmpty() ? "ends" : "has " + words.quoted();
      throw words.refusal(
          "the banner " + found + " where it needs " + String.join(" or ", allowed), BANNER_HINT);
    }
    return word;
  }

  private static int size(Words words, boolean present, String what, int limit) {
    long size = present ? words.wholeNumber(words.length()) : -1;
    if (size < 0) {
      throw words.refusal(
          "expected the number of " + what + (present ? ", but found " + words.quoted() : ""));
    }
    if (size > limit) {
      throw words.refusal(words.quoted() + " " + what + " are past the limit of " + limit);
    }
    return (int) size;
  }

  private static void endLine(Words words, String content) throws IOException {
    if (words.nextOnLine()) {
      throw words.refusal("unexpected " + words.quoted() + " after " + content);
    }
  }

  private Matrix readCoordinates() throws IOException {
    int count = size(words, words.nextOnLine(), "entries", Sizes.MAX_ENTRIES);
    endLine(words, "the size");
    SparseEntries entries = new SparseEntries(budget);
    boolean above = false;
    boolean below = false;
    for (int read = 0; read < count; read++) {
      startEntry(read, count);
      int row = index("row", rows);
      continueEntry("column");
      int column = index("column", columns);
      double value = 1;
      if (!field.equals("pattern")) {
        continueEntry("value");
        value = value();
      }
      if (mirrorSign < 0 && row == column && value != 0) {
        throw words.refusal("a skew-symmetric matrix has zeros on its diagonal");
      }
      endLine(words, "the entry");
      above |= row < column;
      below |= row > column;
      entries.add(row, column, value);
    }
    endFile(count);
    if (mirrorSign != 0) {
      if (above && below) {
        refuseMirroredPairs(entries.matrix(rows, columns));
      }
      entries.mirror(mirrorSign);
    }
    SparseMatrix matrix = entries.matrix(rows, columns);
    for (double sum : matrix.entries()) {
      if (Double.isInfinite(sum)) {
        throw file.refusal("the sum of a repeated entry overflows");
      }
    }
    return matrix;
  }

  /** An entry given on both sides of the diagonal could be meant once or twice. */
  private void refuseMirroredPairs(SparseMatrix given) {
    for (int row = 0; row < rows; row++) {
      for (int at = given.rowStarts()[row]; at < given.rowStarts()[row + 1]; at++) {
        int column = given.columnIndices()[at];
        if (column != row
            && given.entries()[at] != 0
            && given.get(/* row= */ column, /* column= */ row) != 0) {
          throw file.refusal(
              "the entry (" + (row + 1) + ", " + (column + 1) + ") is given in both triangles",
              "a file with a symmetry holds one triangle; if it holds both, call it `general`");
        }
      }
    }
  }

  private Matrix readArray() throws IOException {
    endLine(words, "the size");
    if ((long) rows * columns > Sizes.MAX_ENTRIES) {
      throw words.refusal(
          rows + " x " + columns + " entries are past the limit of " + Sizes.MAX_ENTRIES);
    }
    int count =
        (int) (mirrorSign == 0 ? (long) rows * columns : rows * (rows + (long) mirrorSign) / 2);
    double[] given = {};
    for (int read = 0; read < count; read++) {
      startEntry(read, count);
      if (read == given.length) {
        given = Arrays.copyOf(given, Math.min(count, Sizes.grown(read, Double.BYTES, budget)));
      }
      given[read] = value();
    }
    endFile(count);
    double[] entries = Sizes.allocate(rows, columns, budget);
    int next = 0;
    for (int column = 0; column < columns; column++) {
      budget.poll();
      int firstRow = mirrorSign == 0 ? 0 : mirrorSign > 0 ? column : column + 1;
      for (int row = firstRow; row < rows; row++, next++) {
        entries[row * columns + column] = given[next];
        if (mirrorSign != 0) {
          entries[column * columns + row] = mirrorSign * given[next];
        }
      }
    }
    return new DenseMatrix(rows, columns, entries);
  }

  private void startEntry(int read, int count) throws IOException {
    if (!words.next()) {
      throw words.refusal("the file ends after " + read + " of its " + count + " entries");
    }
  }

  private void continueEntry(String part) throws IOException {
    if (!words.nextOnLine()) {
      throw words.refusal("the entry has no " + part);
    }
  }

  private void endFile(int count) throws IOException {
    if (words.next()) {
      throw words.refusal("the file goes on after the " + count + " entries that it declares");
    }
  }

  private int index(String what, int size) {
    long index = words.wholeNumber(words.length());
    if (index < 1 || index > size) {
      throw words.refusal(
          "the " + what + " must be a whole number from 1 to " + size + ", not " + words.quoted());
    }
    return (int) index - 1;
  }

  private double value() {
    double value = fortran ? Double.NaN : words.number(0);
    if (Double.isNaN(value)) {
      fortran = true;
      value = Numerals.parse(FORTRAN_EXPONENT.matcher(words.text()).replaceFirst("e"));
    }
    if (Double.isNaN(value)) {
      throw words.refusal(words.quoted() + " is not a finite number");
    }
    if (field.endsWith("integer") && value != Math.rint(value)) {
      throw words.refusal(words.quoted() + " is not an integer, as the banner says it is");
    }
    return value;
  }
}
