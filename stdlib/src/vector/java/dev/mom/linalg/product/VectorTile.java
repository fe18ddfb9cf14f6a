package dev.mom.linalg.product;

import static dev.mom.linalg.product.VectorRowLoops.SPECIES;
import static dev.mom.linalg.product.VectorRowLoops.fma;

import dev.mom.linalg.MatrixView;
import dev.mom.work.WarmedCode;
import jdk.incubator.vector.DoubleVector;

/** A tile on the Vector API. It keeps four rows of two vectors of the product in registers. */
final class VectorTile implements Tile {
  private static final int LANES = SPECIES.length();
  private static final int STRIP = 2 * LANES;
  private static final int ROWS = 4;

  private static final WarmedCode<MatrixView> CODE =
      WarmedCode.written(
          () ->
              new MatrixView(
                  new double[ROWS][ROWS * MOST_DEPTH + WarmedCode.PASSES * STRIP], STRIP),
          zeros ->
              add(zeros.arrays[0], zeros.arrays[0], 0, WarmedCode.PASSES, zeros, 0, ROWS - 1, 0));

  /** Stands in for the product where that ends within a strip. */
  private final MatrixView edge = new MatrixView(new double[ROWS][STRIP], STRIP);

  /** Four left rows at a fixed distance, so that one index serves them all in the inner loop. */
  private final double[] weights = new double[ROWS * MOST_DEPTH];

  /** Strip after strip, and in each row after row. */
  private double[] strips = {};

  private int firstRow;
  private int depth;
  private int column;
  private int width;

  @Override
  public boolean isReady() {
    return CODE.ifReady() != null;
  }

  @Override
  public void loadTransposed(MatrixView columns, int row, int depth, int column, int width) {
    moveTo(row, depth, column, width);
    double[] tile = strips;
    for (int j = 0; j < width; j++) {
      double[] source = columns.arrays[column + j];
      int start = columns.starts[column + j] + row;
      int at = j / STRIP * STRIP * depth + j % STRIP;
      for (int k = 0; k < depth; k++) {
        tile[at + k * STRIP] = source[start + k];
      }
    }
  }

  private void moveTo(int row, int depth, int column, int width) {
    this.firstRow = row;
    this.depth = depth;
    this.column = column;
    this.width = width;
    if (strips.length < depth * (width + STRIP)) {
      strips = new double[depth * (width + STRIP)];
    }
  }

  @Override
  public void load(MatrixView right, int row, int depth, int column, int width) {
    moveTo(row, depth, column, width);
    for (int k = 0; k < depth; k++) {
      double[] source = right.arrays[row + k];
      int start = right.starts[row + k] + column;
      for (int j = 0; j < width; j += STRIP) {
        System.arraycopy(
            source, start + j, strips, j * depth + k * STRIP, Math.min(STRIP, width - j));
      }
    }
  }

  @Override
  public void addTo(MatrixView product, MatrixView left, int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row += ROWS) {
      int more = Math.min(ROWS, toRow - row) - 1;
      for (int i = 0; i < ROWS; i++) {
        int from = row + Math.min(i, more);
        System.arraycopy(
            left.arrays[from], left.starts[from] + firstRow, weights, i * MOST_DEPTH, depth);
      }
      int j = 0;
      for (; j + STRIP <= width; j += STRIP) {
        add(weights, strips, j * depth, depth, product, row, more, column + j);
      }
      if (j < width) {
        for (int i = 0; i <= more; i++) {
          int at = product.starts[row + i] + column + j;
          System.arraycopy(product.arrays[row + i], at, edge.arrays[i], 0, width - j);
        }
        add(weights, strips, j * depth, depth, edge, 0, more, 0);
        for (int i = 0; i <= more; i++) {
          int at = product.starts[row + i] + column + j;
          System.arraycopy(edge.arrays[i], 0, product.arrays[row + i], at, width - j);
        }
      }
    }
  }

  /** Adds a strip's terms to one row and up to three more. In place of others it repeats one. */
  private static void add(
      double[] weights,
      double[] strip,
      int start,
      int depth,
      MatrixView sums,
      int sumRow,
      int more,
      int column) {
    int second = Math.min(1, more);
    int third = Math.min(2, more);
    double[] sums0 = sums.arrays[sumRow];
    int at0 = sums.starts[sumRow] + column;
    DoubleVector x0 = DoubleVector.fromArray(SPECIES, sums0, at0);
    DoubleVector y0 = DoubleVector.fromArray(SPECIES, sums0, at0 + LANES);
    double[] sums1 = sums.arrays[sumRow + second];
    int at1 = sums.starts[sumRow + second] + column;
    DoubleVector x1 = DoubleVector.fromArray(SPECIES, sums1, at1);
    DoubleVector y1 = DoubleVector.fromArray(SPECIES, sums1, at1 + LANES);
    double[] sums2 = sums.arrays[sumRow + third];
    int at2 = sums.starts[sumRow + third] + column;
    DoubleVector x2 = DoubleVector.fromArray(SPECIES, sums2, at2);
    DoubleVector y2 = DoubleVector.fromArray(SPECIES, sums2, at2 + LANES);
    double[] sums3 = sums.arrays[sumRow + more];
    int at3 = sums.starts[sumRow + more] + column;
    DoubleVector x3 = DoubleVector.fromArray(SPECIES, sums3, at3);
    DoubleVector y3 = DoubleVector.fromArray(SPECIES, sums3, at3 + LANES);
    for (int k = 0; k < depth; k++) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, strip, start + k * STRIP);
      DoubleVector y = DoubleVector.fromArray(SPECIES, strip, start + k * STRIP + LANES);
      DoubleVector weight = DoubleVector.broadcast(SPECIES, weights[k]);
      x0 = fma(x, weight, x0);
      y0 = fma(y, weight, y0);
      weight = DoubleVector.broadcast(SPECIES, weights[k + MOST_DEPTH]);
      x1 = fma(x, weight, x1);
      y1 = fma(y, weight, y1);
      weight = DoubleVector.broadcast(SPECIES, weights[k + 2 * MOST_DEPTH]);
      x2 = fma(x, weight, x2);
      y2 = fma(y, weight, y2);
      weight = DoubleVector.broadcast(SPECIES, weights[k + 3 * MOST_DEPTH]);
      x3 = fma(x, weight, x3);
      y3 = fma(y, weight, y3);
    }
    x0.intoArray(sums0, at0);
    y0.intoArray(sums0, at0 + LANES);
    x1.intoArray(sums1, at1);
    y1.intoArray(sums1, at1 + LANES);
    x2.intoArray(sums2, at2);
    y2.intoArray(sums2, at2 + LANES);
    x3.intoArray(sums3, at3);
    y3.intoArray(sums3, at3 + LANES);
  }
}
