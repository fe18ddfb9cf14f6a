package dev.mom.data.file;

import dev.mom.data.DataLimits;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the real matrices of NIST's Matrix Market exchange format. */
public final class MatrixMarket {
  /** Fortran writes 1.5D+03, and drops the letter before three digits: 1.5-103. */
  private static final Pattern FORTRAN_EXPONENT =
      Pattern.compile("[dDqQ]|(?=[+-]\\d{3}$)(?<=\\.\\d{1,40})");

  private final MatrixHeader header;
  private final Budget budget;
  private int count;

  /** A coordinate file's entries. */
  private final SparseEntries entries;

  private boolean above;
  private boolean below;

  /** An array file's entries: one array for each piece of the file. */
  private final List<double[]> given = new ArrayList<>();

  /** Set at the first Fortran exponent. From then on, every value takes the slower path. */
  private boolean fortran;

  /** A coordinate file gives a sparse matrix, and an array file a dense one. */
  public static Matrix read(DataFile file, Budget budget) {
    MatrixMarket reader =
        Pieces.orWhole(file, budget, inPieces -> readFile(file, inPieces, budget));
    return reader.header.coordinate() ? reader.sparse(file) : reader.dense();
  }

  private MatrixMarket(MatrixHeader header, Budget budget) {
    this.header = header;
    this.budget = budget;
    entries = new SparseEntries(budget);
  }

  private static MatrixMarket readFile(DataFile file, boolean inPieces, Budget budget)
      throws IOException {
    try (WordScanner words = new WordScanner(file, budget)) {
      MatrixHeader header = MatrixHeader.read(words);
      MatrixMarket whole = new MatrixMarket(header, budget);
      if (inPieces) {
        words.parseInPieces(
            piece -> new MatrixMarket(header, budget).readEntries(piece),
            part -> whole.addAll(part, file));
      } else {
        whole.readEntries(words);
      }
      if (whole.count < header.count()) {
        throw words.refusal(
            "the file ends after " + whole.count + " of its " + header.count() + " entries");
      }
      return whole;
    }
  }

  private MatrixMarket readEntries(WordScanner words) throws IOException {
    double[] values = {};
    for (; words.next(); count++) {
      if (count == header.count()) {
        throw words.refusal(tooMany());
      }
      if (header.coordinate()) {
        readCoordinates(words);
      } else {
        if (count == values.length) {
          int capacity = Math.min(header.count(), DataLimits.grown(count, Double.BYTES, budget));
          values = Arrays.copyOf(values, capacity);
        }
        values[count] = value(words);
      }
    }
    given.add(values.length > count ? Arrays.copyOf(values, count) : values);
    return this;
  }

  private String tooMany() {
    return "the file goes on after the " + header.count() + " entries that it declares";
  }

  private void addAll(MatrixMarket later, DataFile file) {
    if (later.count > header.count() - count) {
      throw file.refusal(tooMany());
    }
    count += later.count;
    entries.addAll(later.entries);
    given.addAll(later.given);
    above |= later.above;
    below |= later.below;
  }

  private void readCoordinates(WordScanner words) throws IOException {
    int row = index(words, "row", header.rows());
    continueEntry(words, "column");
    int column = index(words, "column", header.columns());
    double value = 1;
    if (!header.pattern()) {
      continueEntry(words, "value");
      value = value(words);
    }
    if (header.mirrorSign() < 0 && row == column && value != 0) {
      throw words.refusal("a skew-symmetric matrix has zeros on its diagonal");
    }
    words.endLine("the entry");
    above |= row < column;
    below |= row > column;
    entries.add(row, column, value);
  }

  private Matrix sparse(DataFile file) {
    if (header.mirrorSign() != 0 && above && below) {
      refuseMirroredPairs(entries.matrix(header.rows(), header.columns(), 0), file);
    }
    SparseMatrix matrix = entries.matrix(header.rows(), header.columns(), header.mirrorSign());
    for (double sum : matrix.entries()) {
      if (Double.isInfinite(sum)) {
        throw file.refusal("the sum of a repeated entry overflows");
      }
    }
    return matrix;
  }

  /** An entry given on both sides of the diagonal could be meant once or twice. */
  private static void refuseMirroredPairs(SparseMatrix given, DataFile file) {
    for (int row = 0; row < given.rows(); row++) {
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

  /** The file goes down each column, from the diagonal on if it has a symmetry. */
  private Matrix dense() {
    int rows = header.rows();
    int columns = header.columns();
    int sign = header.mirrorSign();
    double[] matrix = DataLimits.allocate(rows, columns, budget);
    int column = -1;
    int row = rows;
    for (double[] stretch : given) {
      for (double value : stretch) {
        if (row == rows) {
          budget.poll();
          column++;
          row = sign == 0 ? 0 : sign > 0 ? column : column + 1;
        }
        matrix[row * columns + column] = value;
        if (sign != 0) {
          matrix[column * columns + row] = sign * value;
        }
        row++;
      }
    }
    return new DenseMatrix(rows, columns, matrix);
  }

  private static void continueEntry(WordScanner words, String part) throws IOException {
    if (!words.nextOnLine()) {
      throw words.refusal("the entry has no " + part);
    }
  }

  private static int index(WordScanner words, String what, int size) {
    long index = words.wholeNumber(words.length());
    if (index < 1 || index > size) {
      throw words.refusal(
          "the " + what + " must be a whole number from 1 to " + size + ", not " + words.quoted());
    }
    return (int) index - 1;
  }

  private double value(WordScanner words) {
    double value = fortran ? Double.NaN : words.number(0);
    if (Double.isNaN(value)) {
      fortran = true;
      value = DecimalParser.parse(FORTRAN_EXPONENT.matcher(words.text()).replaceFirst("e"));
    }
    if (Double.isNaN(value)) {
      throw words.refusal(words.quoted() + " is not a finite number");
    }
    if (header.integer() && value != Math.rint(value)) {
      throw words.refusal(words.quoted() + " is not an integer, as the banner says it is");
    }
    return value;
  }
}
