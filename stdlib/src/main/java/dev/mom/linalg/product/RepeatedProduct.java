package dev.mom.linalg.product;

import dev.mom.kernel.bytecode.ProductBlock;
import dev.mom.linalg.MatrixView;
import dev.mom.work.Simd;
import dev.mom.work.WarmedCode;
import org.jspecify.annotations.Nullable;

/**
 * A product that one thread computes again and again, as the caller moves its factors' views. Each
 * view lies row after row in one array. A small product would spend as long on copying tiles as on
 * multiplying, so it gets code for its own shape, which gives the same bits.
 */
public final class RepeatedProduct {
  /** A right factor of this many entries stays in the nearest cache, of 32 KB. */
  private static final int MOST_RIGHT_ENTRIES = 4096;

  /** Up to this height, a small product is too quick to need a poll of the budget. */
  private static final int MOST_ROWS = 1024;

  /** Four rows of sums hide the delay of a multiplication, and share each load. */
  private static final int FEWEST_BLOCK_ROWS = 4;

  private final Factor left;
  private final Factor right;
  private final TiledProduct tiled;
  private final int rows;
  private final int depth;
  private final int columns;
  private final Simd.Meter meter = new Simd.Meter();

  /** Whether the product is small, and is yet to ask for its own code. */
  private boolean isWaiting;

  private @Nullable WarmedCode<ProductBlock> code;
  private int blockRows;
  private int blockWidth;

  /** The right factor, if its view is the transpose. */
  private double[] rightCopy = {};

  /** Takes the tiles to use while the product has no code of its own. Others may share them. */
  public RepeatedProduct(Factor left, Factor right, TiledProduct tiled) {
    this.left = left;
    this.right = right;
    this.tiled = tiled;
    rows = left.rows();
    depth = right.rows();
    columns = right.columns();
    isWaiting = (long) depth * columns <= MOST_RIGHT_ENTRIES && rows <= MOST_ROWS;
  }

  public void addTo(MatrixView sum) {
    tiled.multiply(left, right, sum, sum);
  }

  /** Writes the product plus an addend that is {@linkplain MatrixView#repeating one row}. */
  public void write(MatrixView addend, MatrixView sum) {
    if (isWaiting && meter.pays(2.0 * rows * depth * columns)) {
      isWaiting = false;
      chooseCode();
    }
    ProductBlock block = code == null ? null : code.ifReady();
    if (block == null) {
      tiled.multiply(left, right, addend, sum);
    } else {
      writeBlocks(block, addend, sum);
    }
  }

  private void chooseCode() {
    int lanes = Simd.lanes();
    if (columns < lanes) {
      return;
    }
    int most = ProductBlock.mostVectors();
    blockWidth = evenPart(columns, most / FEWEST_BLOCK_ROWS * lanes, lanes);
    int vectors = (blockWidth - 1) / lanes + 1;
    blockRows = evenPart(rows, most / Math.max(2, vectors), 1);
    code =
        ProductBlock.of(new ProductBlock.Layout(blockRows, blockWidth, leftDown(), leftAcross()));
    if (right.isTransposed()) {
      rightCopy = new double[depth * columns];
    }
  }

  /** The least size, in whole units, that takes no more parts than the largest size does. */
  private static int evenPart(int whole, int largest, int unit) {
    int parts = (whole - 1) / largest + 1;
    return Math.min(whole, ((whole - 1) / (parts * unit) + 1) * unit);
  }

  private int leftDown() {
    return left.isTransposed() ? 1 : depth;
  }

  private int leftAcross() {
    return left.isTransposed() ? rows : 1;
  }

  /** The last blocks end with the product, and write the same again where they overlap others. */
  private void writeBlocks(ProductBlock block, MatrixView addend, MatrixView sum) {
    double[] rights = right.view().arrays[0];
    int rightAt = right.view().starts[0];
    if (right.isTransposed()) {
      transpose(rights, rightAt, columns, depth, rightCopy);
      rights = rightCopy;
      rightAt = 0;
    }
    MatrixView lefts = left.view();
    for (int j = 0; j < columns; j += blockWidth) {
      int column = Math.min(j, columns - blockWidth);
      for (int i = 0; i < rows; i += blockRows) {
        int row = Math.min(i, rows - blockRows);
        block.run(
            lefts.arrays[0],
            lefts.starts[0] + row * leftDown(),
            rights,
            rightAt + column,
            addend.arrays[0],
            addend.starts[0] + column,
            sum.arrays[0],
            sum.starts[row] + column,
            depth,
            columns);
      }
    }
  }

  /** Takes four rows at a time, as neighbouring entries are the fastest to write. */
  private static void transpose(double[] source, int at, int rows, int columns, double[] target) {
    int row = 0;
    for (; row + 4 <= rows; row += 4) {
      int first = at + row * columns;
      int second = first + columns;
      int third = second + columns;
      int fourth = third + columns;
      for (int column = 0, to = row; column < columns; column++, to += rows) {
        double a = source[first + column];
        double b = source[second + column];
        double c = source[third + column];
        double d = source[fourth + column];
        target[to] = a;
        target[to + 1] = b;
        target[to + 2] = c;
        target[to + 3] = d;
      }
    }
    for (; row < rows; row++) {
      for (int column = 0, to = row; column < columns; column++, to += rows) {
        target[to] = source[at + row * columns + column];
      }
    }
  }
}
