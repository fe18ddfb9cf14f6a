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
          () -> MatrixView.zeros(ROWS, ROWS * MOST_DEPTH),
          zeros -> {
            double[] row = zeros.arrays[0];
            copyStrips(zeros, 0, ROWS, 0, ROWS * STRIP, row);
            add(row, row, 0, WarmedCode.PASSES, zeros, zeros, 0, 0);
          });

  /** Stands in for the product where that ends within a strip, or within four rows. */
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

  /** Strips lie a spare row apart, or they would often compete for the same sets of the cache. */
  private static int stripStart(int column, int depth) {
    return column * (depth + 1);
  }

  @Override
  public void load(Factor right, int row, int depth, int column, int width) {
    this.firstRow = row;
    this.depth = depth;
    this.column = column;
    this.width = width;
    if (strips.length < stripStart(width + STRIP, depth)) {
      strips = new double[stripStart(width + STRIP, depth)];
    }
    if (right.isTransposed()) {
      for (int j = 0; j < width; j += 4) {
        loadFourColumns(right.view(), j);
      }
    } else {
      loadRows(right.view());
    }
  }

  private void loadRows(MatrixView right) {
    int whole = width - width % STRIP;
    copyStrips(right, firstRow, depth, column, whole, strips);
    for (int k = 0; k < depth && whole < width; k++) {
      int from = right.starts[firstRow + k] + column + whole;
      int to = stripStart(whole, depth) + k * STRIP;
      System.arraycopy(right.arrays[firstRow + k], from, strips, to, width - whole);
    }
  }

  private static void copyStrips(
      MatrixView right, int row, int depth, int column, int width, double[] strips) {
    for (int k = 0; k < depth; k++) {
      double[] source = right.arrays[row + k];
      int start = right.starts[row + k] + column;
      for (int j = 0; j < width; j += STRIP) {
        int at = stripStart(j, depth) + k * STRIP;
        DoubleVector.fromArray(SPECIES, source, start + j).intoArray(strips, at);
        DoubleVector.fromArray(SPECIES, source, start + j + LANES).intoArray(strips, at + LANES);
      }
    }
  }

  /** Neighbouring entries are the fastest to write. Columns beyond the tile repeat its last. */
  private void loadFourColumns(MatrixView columns, int j) {
    int first = column + j;
    int last = column + width - 1;
    double[] a = columns.arrays[first];
    double[] b = columns.arrays[Math.min(first + 1, last)];
    double[] c = columns.arrays[Math.min(first + 2, last)];
    double[] d = columns.arrays[Math.min(first + 3, last)];
    int atA = columns.starts[first] + firstRow;
    int atB = columns.starts[Math.min(first + 1, last)] + firstRow;
    int atC = columns.starts[Math.min(first + 2, last)] + firstRow;
    int atD = columns.starts[Math.min(first + 3, last)] + firstRow;
    double[] tile = strips;
    int at = stripStart(j - j % STRIP, depth) + j % STRIP;
    for (int k = 0, count = depth; k < count; k++) {
      tile[at + k * STRIP] = a[atA + k];
      tile[at + k * STRIP + 1] = b[atB + k];
      tile[at + k * STRIP + 2] = c[atC + k];
      tile[at + k * STRIP + 3] = d[atD + k];
    }
  }

  @Override
  public void multiply(Factor left, MatrixView addend, MatrixView sum, int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row += ROWS) {
      int count = Math.min(ROWS, toRow - row);
      copyWeights(left, row, count);
      for (int j = 0; j < width; j += STRIP) {
        if (count == ROWS && j + STRIP <= width) {
          add(weights, strips, stripStart(j, depth), depth, addend, sum, row, column + j);
        } else {
          addAtEdge(addend, sum, row, count, j);
        }
      }
    }
  }

  private void copyWeights(Factor left, int row, int count) {
    MatrixView view = left.view();
    if (left.isTransposed() && count == ROWS) {
      double[] target = weights;
      for (int k = 0; k < depth; k++) {
        double[] source = view.arrays[firstRow + k];
        int at = view.starts[firstRow + k] + row;
        target[k] = source[at];
        target[k + MOST_DEPTH] = source[at + 1];
        target[k + 2 * MOST_DEPTH] = source[at + 2];
        target[k + 3 * MOST_DEPTH] = source[at + 3];
      }
    } else {
      for (int i = 0; i < count; i++) {
        left.copyRow(row + i, firstRow, depth, weights, i * MOST_DEPTH);
      }
    }
  }

  private void addAtEdge(MatrixView addend, MatrixView sum, int row, int count, int j) {
    int length = Math.min(STRIP, width - j);
    for (int i = 0; i < count; i++) {
      int at = addend.starts[row + i] + column + j;
      System.arraycopy(addend.arrays[row + i], at, edge.arrays[i], 0, length);
    }
    add(weights, strips, stripStart(j, depth), depth, edge, edge, 0, 0);
    for (int i = 0; i < count; i++) {
      int at = sum.starts[row + i] + column + j;
      System.arraycopy(edge.arrays[i], 0, sum.arrays[row + i], at, length);
    }
  }

  /** Writes four rows of the sum in one strip's columns. */
  private static void add(
      double[] weights,
      double[] strip,
      int start,
      int depth,
      MatrixView addend,
      MatrixView sum,
      int row,
      int column) {
    DoubleVector x0 = read(addend, row, column);
    DoubleVector y0 = read(addend, row, column + LANES);
    DoubleVector x1 = read(addend, row + 1, column);
    DoubleVector y1 = read(addend, row + 1, column + LANES);
    DoubleVector x2 = read(addend, row + 2, column);
    DoubleVector y2 = read(addend, row + 2, column + LANES);
    DoubleVector x3 = read(addend, row + 3, column);
    DoubleVector y3 = read(addend, row + 3, column + LANES);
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
    x0.intoArray(sum.arrays[row], sum.starts[row] + column);
    y0.intoArray(sum.arrays[row], sum.starts[row] + column + LANES);
    x1.intoArray(sum.arrays[row + 1], sum.starts[row + 1] + column);
    y1.intoArray(sum.arrays[row + 1], sum.starts[row + 1] + column + LANES);
    x2.intoArray(sum.arrays[row + 2], sum.starts[row + 2] + column);
    y2.intoArray(sum.arrays[row + 2], sum.starts[row + 2] + column + LANES);
    x3.intoArray(sum.arrays[row + 3], sum.starts[row + 3] + column);
    y3.intoArray(sum.arrays[row + 3], sum.starts[row + 3] + column + LANES);
  }

  private static DoubleVector read(MatrixView view, int row, int column) {
    return DoubleVector.fromArray(SPECIES, view.arrays[row], view.starts[row] + column);
  }
}
