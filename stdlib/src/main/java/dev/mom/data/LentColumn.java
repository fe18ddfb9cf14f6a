package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A table's column, read back from a dataset's features. Undoing their scaling is off by a few
 * units in the last place, and a byte for each row says how many.
 */
final class LentColumn implements IntToDoubleFunction {
  private static final byte ZERO = Byte.MIN_VALUE;
  private static final byte KEPT_WHOLE = Byte.MIN_VALUE + 1;

  private final DenseMatrix features;
  private final int column;
  private final Scaling scaling;
  private final byte[] corrections;
  private int[] keptRows = {};
  private double[] keptValues = {};
  private int kept;

  LentColumn(DenseMatrix features, int column, Scaling scaling) {
    this.features = features;
    this.column = column;
    this.scaling = scaling;
    this.corrections = new byte[features.rows()];
  }

  /** Notes what scaling will lose of a value. Rows come in order. */
  void remember(int row, double value, Budget budget) {
    long bits = Double.doubleToRawLongBits(value);
    long correction = bits - undoneBits(scaling.apply(value, column));
    if (correction > KEPT_WHOLE && correction <= Byte.MAX_VALUE) {
      corrections[row] = (byte) correction;
    } else if (bits == 0) {
      corrections[row] = ZERO;
    } else {
      if (kept == keptRows.length) {
        int capacity = Sizes.grown(kept, Integer.BYTES + Double.BYTES, budget);
        keptRows = Arrays.copyOf(keptRows, capacity);
        keptValues = Arrays.copyOf(keptValues, capacity);
      }
      corrections[row] = KEPT_WHOLE;
      keptRows[kept] = row;
      keptValues[kept++] = value;
    }
  }

  @Override
  public double applyAsDouble(int row) {
    return switch (corrections[row]) {
      case ZERO -> 0;
      case KEPT_WHOLE -> keptValues[Arrays.binarySearch(keptRows, 0, kept, row)];
      default -> Double.longBitsToDouble(undoneBits(features.get(row, column)) + corrections[row]);
    };
  }

  private long undoneBits(double scaled) {
    return Double.doubleToRawLongBits(scaling.undo(scaled, column));
  }
}
