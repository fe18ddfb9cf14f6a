package dev.mom.analysis.wide;

import java.util.Arrays;
import org.apache.commons.numbers.core.DD;

/**
 * A small matrix with 32-digit entries. The extra digits keep a root at 1 - 1e-16 apart from 1.
 * Fill one with {@link #set} before sharing it.
 */
public final class WideMatrix {
  private final int rows;
  private final int columns;
  private final DD[] entries;

  /** A matrix of zeros. */
  public WideMatrix(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    this.entries = new DD[rows * columns];
    Arrays.fill(entries, DD.ZERO);
  }

  public static WideMatrix identity(int size) {
    WideMatrix identity = new WideMatrix(size, size);
    for (int i = 0; i < size; i++) {
      identity.set(i, i, DD.ONE);
    }
    return identity;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  public DD get(int row, int column) {
    return entries[row * columns + column];
  }

  public double rounded(int row, int column) {
    return get(row, column).doubleValue();
  }

  /** The rows, in doubles. */
  public double[][] rounded() {
    double[][] rounded = new double[rows][columns];
    for (int i = 0; i < entries.length; i++) {
      rounded[i / columns][i % columns] = entries[i].doubleValue();
    }
    return rounded;
  }

  public void set(int row, int column, DD value) {
    entries[row * columns + column] = value;
  }

  public boolean isZero() {
    return largest() == 0;
  }

  /** The largest magnitude of an entry, or NaN if there is a NaN. */
  public double largest() {
    double largest = 0;
    for (DD entry : entries) {
      largest = Math.max(largest, Math.abs(entry.hi()));
    }
    return largest;
  }

  public DD trace() {
    DD sum = DD.ZERO;
    for (int i = 0; i < rows; i++) {
      sum = sum.add(get(i, i));
    }
    return sum;
  }

  public WideMatrix plus(WideMatrix other) {
    WideMatrix sum = new WideMatrix(rows, columns);
    for (int i = 0; i < entries.length; i++) {
      sum.entries[i] = entries[i].add(other.entries[i]);
    }
    return sum;
  }

  public WideMatrix plusDiagonal(DD number) {
    WideMatrix sum = block(0, 0, rows, columns);
    for (int i = 0; i < rows; i++) {
      sum.set(i, i, get(i, i).add(number));
    }
    return sum;
  }

  public WideMatrix times(double factor) {
    WideMatrix scaled = new WideMatrix(rows, columns);
    for (int i = 0; i < entries.length; i++) {
      scaled.entries[i] = entries[i].multiply(factor);
    }
    return scaled;
  }

  /** The product. A zero removes its term, even if the other factor has overflowed. */
  public WideMatrix times(WideMatrix right) {
    WideMatrix product = new WideMatrix(rows, right.columns);
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < right.columns; j++) {
        product.set(i, j, entryOfProduct(right, i, j));
      }
    }
    return product;
  }

  private DD entryOfProduct(WideMatrix right, int row, int column) {
    DD sum = DD.ZERO;
    for (int k = 0; k < columns; k++) {
      DD factor = get(row, k);
      DD other = right.get(k, column);
      if (!factor.isZero() && !other.isZero()) {
        // A method's matrices are mostly zeros and ones.
        DD term = factor.isOne() ? other : other.isOne() ? factor : factor.multiply(other);
        sum = sum.isZero() ? term : sum.add(term);
      }
    }
    return sum;
  }

  /** This times {@code inner} times this one's transpose: how a covariance is carried along. */
  public WideMatrix around(WideMatrix inner) {
    return times(inner).times(transposed());
  }

  public WideMatrix transposed() {
    WideMatrix transposed = new WideMatrix(columns, rows);
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        transposed.set(j, i, get(i, j));
      }
    }
    return transposed;
  }

  public WideMatrix row(int row) {
    return block(row, 0, 1, columns);
  }

  public WideMatrix block(int top, int left, int height, int width) {
    WideMatrix block = new WideMatrix(height, width);
    for (int i = 0; i < height; i++) {
      System.arraycopy(entries, (top + i) * columns + left, block.entries, i * width, width);
    }
    return block;
  }

  /** Writes a block into this matrix, and returns this matrix. */
  public WideMatrix place(int top, int left, WideMatrix block) {
    for (int i = 0; i < block.rows; i++) {
      System.arraycopy(
          block.entries, i * block.columns, entries, (top + i) * columns + left, block.columns);
    }
    return this;
  }

  /** This matrix with the other one's rows after its own. */
  public WideMatrix above(WideMatrix other) {
    return new WideMatrix(rows + other.rows, columns).place(0, 0, this).place(rows, 0, other);
  }

  /** det(z I - this), by the Faddeev-LeVerrier recursion. */
  public Polynomial characteristic() {
    DD[] coefficients = new DD[rows + 1];
    coefficients[rows] = DD.ONE;
    WideMatrix product = this;
    for (int k = 1; k <= rows; k++) {
      coefficients[rows - k] = product.trace().divide(-k);
      product = k < rows ? times(product.plusDiagonal(coefficients[rows - k])) : product;
    }
    return new Polynomial(coefficients);
  }
}
