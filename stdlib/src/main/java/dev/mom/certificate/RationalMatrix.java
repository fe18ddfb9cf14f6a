package dev.mom.certificate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A small matrix of fractions. */
final class RationalMatrix {
  private interface Entries {
    BigFraction at(int row, int column);
  }

  private final BigFraction[][] entries;
  private final int columns;

  /** Takes over the array, which has a row at least. */
  RationalMatrix(BigFraction[][] entries) {
    this.entries = entries;
    this.columns = entries[0].length;
  }

  private RationalMatrix(int height, int width, Entries source) {
    this.entries = new BigFraction[height][width];
    this.columns = width;
    for (int i = 0; i < height; i++) {
      for (int j = 0; j < columns; j++) {
        entries[i][j] = source.at(i, j);
      }
    }
  }

  static RationalMatrix of(double[][] numbers) {
    return new RationalMatrix(
        numbers.length, numbers[0].length, (i, j) -> BigFraction.from(numbers[i][j]));
  }

  /** A multiple of the identity. */
  static RationalMatrix diagonal(int size, BigFraction entry) {
    return new RationalMatrix(size, size, (i, j) -> i == j ? entry : BigFraction.ZERO);
  }

  static RationalMatrix identity(int size) {
    return diagonal(size, BigFraction.ONE);
  }

  int rows() {
    return entries.length;
  }

  int columns() {
    return columns;
  }

  BigFraction get(int row, int column) {
    return entries[row][column];
  }

  RationalMatrix with(int row, int column, BigFraction entry) {
    return new RationalMatrix(
        rows(), columns, (i, j) -> i == row && j == column ? entry : get(i, j));
  }

  RationalMatrix block(int top, int left, int height, int width) {
    return new RationalMatrix(height, width, (i, j) -> get(top + i, left + j));
  }

  RationalMatrix transposed() {
    return new RationalMatrix(columns, rows(), (i, j) -> get(j, i));
  }

  RationalMatrix above(RationalMatrix other) {
    return new RationalMatrix(
        rows() + other.rows(),
        columns,
        (i, j) -> i < rows() ? get(i, j) : other.get(i - rows(), j));
  }

  RationalMatrix beside(RationalMatrix other) {
    return transposed().above(other.transposed()).transposed();
  }

  /** The matrix with this one and then the other along its diagonal. */
  RationalMatrix joined(RationalMatrix other) {
    Entries zero = (i, j) -> BigFraction.ZERO;
    return beside(new RationalMatrix(rows(), other.columns, zero))
        .above(new RationalMatrix(other.rows(), columns, zero).beside(other));
  }

  RationalMatrix minus(RationalMatrix other) {
    return new RationalMatrix(rows(), columns, (i, j) -> get(i, j).subtract(other.get(i, j)));
  }

  RationalMatrix times(RationalMatrix right) {
    return new RationalMatrix(
        rows(),
        right.columns,
        (i, j) -> {
          BigFraction sum = BigFraction.ZERO;
          for (int k = 0; k < columns; k++) {
            sum = sum.add(product(get(i, k), right.get(k, j)));
          }
          return sum;
        });
  }

  private static BigFraction product(BigFraction a, BigFraction b) {
    return a.isOne() ? b : b.isOne() ? a : a.multiply(b);
  }

  boolean is(RationalMatrix other) {
    return Arrays.deepEquals(entries, other.entries);
  }

  /**
   * The reduced row echelon form with pivots in the leading columns only, less the rows that have
   * none. Each pivot is the largest at hand, so that rounding in the entries is not magnified.
   */
  RationalMatrix reduced(int leading) {
    List<BigFraction[]> open = new ArrayList<>(Arrays.asList(entries));
    List<BigFraction[]> done = new ArrayList<>();
    for (int column = 0; column < leading && !open.isEmpty(); column++) {
      BigFraction[] pivot = open.get(0);
      for (BigFraction[] row : open) {
        pivot = row[column].abs().compareTo(pivot[column].abs()) > 0 ? row : pivot;
      }
      if (!pivot[column].isZero()) {
        open.remove(pivot);
        BigFraction[] unit = pivot.clone();
        for (int j = 0; j < columns; j++) {
          unit[j] = unit[j].divide(pivot[column]);
        }
        eliminate(open, unit, column);
        eliminate(done, unit, column);
        done.add(unit);
      }
    }
    return new RationalMatrix(done.size(), columns, (i, j) -> done.get(i)[j]);
  }

  private static void eliminate(List<BigFraction[]> rows, BigFraction[] unit, int column) {
    rows.replaceAll(
        row -> {
          BigFraction[] rest = new BigFraction[row.length];
          Arrays.setAll(rest, j -> row[j].subtract(product(row[column], unit[j])));
          return rest;
        });
  }

  /** For a reduced matrix, its inverse from the right: a 1 at each row's pivot. */
  RationalMatrix pivots() {
    int[] pivots = new int[rows()];
    for (int i = 0; i < pivots.length; i++) {
      while (get(i, pivots[i]).isZero()) {
        pivots[i]++;
      }
    }
    return new RationalMatrix(
        columns, rows(), (i, j) -> pivots[j] == i ? BigFraction.ONE : BigFraction.ZERO);
  }

  /** The reduced basis of the smallest space that holds these rows and is closed under maps. */
  RationalMatrix closure(List<RationalMatrix> maps) {
    RationalMatrix basis = reduced(columns);
    int before = 0;
    while (basis.rows() > before && basis.rows() < columns) {
      before = basis.rows();
      for (RationalMatrix map : maps) {
        basis = basis.above(basis.times(map)).reduced(columns);
      }
    }
    return basis;
  }

  /** The inverse of an invertible matrix. */
  RationalMatrix inverse() {
    return beside(identity(columns)).reduced(columns).block(0, columns, columns, columns);
  }

  double[][] rounded() {
    double[][] rounded = new double[rows()][columns];
    for (int i = 0; i < rounded.length; i++) {
      for (int j = 0; j < columns; j++) {
        rounded[i][j] = get(i, j).doubleValue();
      }
    }
    return rounded;
  }
}
