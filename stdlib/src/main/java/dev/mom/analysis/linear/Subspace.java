package dev.mom.analysis.linear;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import org.apache.commons.numbers.core.DD;

/**
 * The smallest space of row vectors that holds some seeds and is closed under a matrix. Each row of
 * its basis has a 1 in a column, its pivot, where the others have 0. Cancellation is judged entry
 * by entry, so the states' units do not matter.
 */
final class Subspace {
  private final int size;

  /** The first {@code count} rows are the basis. */
  private final WideMatrix basis;

  private final int[] pivots;
  private int count;

  Subspace(WideMatrix seeds, WideMatrix map) {
    size = map.rows();
    basis = new WideMatrix(size, size);
    pivots = new int[size];
    for (int i = 0; i < seeds.rows() && !isEverything(); i++) {
      WideMatrix row = seeds.row(i);
      while (add(row) && !isEverything()) {
        row = image(map);
      }
    }
  }

  boolean isEverything() {
    return count == size;
  }

  WideMatrix basis() {
    return basis.block(0, 0, count, size);
  }

  /** A row of the space times this matrix gives its coordinates in the basis. */
  WideMatrix coordinates() {
    WideMatrix picker = new WideMatrix(size, count);
    for (int i = 0; i < count; i++) {
      picker.set(pivots[i], i, DD.ONE);
    }
    return picker;
  }

  private boolean add(WideMatrix row) {
    int pivot = 0;
    for (int j = 0; j < size; j++) {
      basis.set(count, j, outside(row, j));
      pivot =
          Math.abs(basis.get(count, j).hi()) > Math.abs(basis.get(count, pivot).hi()) ? j : pivot;
    }
    DD largest = basis.get(count, pivot);
    if (largest.isZero()) {
      return false;
    }
    for (int j = 0; j < size; j++) {
      DD entry = basis.get(count, j);
      basis.set(count, j, j == pivot ? DD.ONE : entry.isZero() ? entry : entry.divide(largest));
    }
    for (int i = 0; i < count; i++) {
      clear(i, pivot);
    }
    pivots[count++] = pivot;
    return true;
  }

  /** An entry of a row, less that of the row's part in the space. */
  private DD outside(WideMatrix row, int column) {
    DD sum = row.get(0, column);
    double terms = Math.abs(sum.hi());
    for (int i = 0; i < count; i++) {
      DD weight = row.get(0, pivots[i]);
      if (column == pivots[i]) {
        return DD.ZERO;
      } else if (!weight.isZero() && !basis.get(i, column).isZero()) {
        sum = sum.subtract(weight.multiply(basis.get(i, column)));
        terms += Math.abs(weight.hi() * basis.get(i, column).hi());
      }
    }
    return unlessRounding(sum, terms);
  }

  /** Takes from an earlier row the multiple of the new one that leaves 0 at the new pivot. */
  private void clear(int row, int pivot) {
    DD weight = basis.get(row, pivot);
    for (int j = 0; j < size && !weight.isZero(); j++) {
      if (!basis.get(count, j).isZero()) {
        DD term = weight.multiply(basis.get(count, j));
        double terms = Math.abs(basis.get(row, j).hi()) + Math.abs(term.hi());
        basis.set(row, j, unlessRounding(basis.get(row, j).subtract(term), terms));
      }
    }
  }

  /** The newest row of the basis times the map. */
  private WideMatrix image(WideMatrix map) {
    WideMatrix row = basis.row(count - 1);
    WideMatrix product = row.times(map);
    for (int j = 0; j < size; j++) {
      double terms = 0;
      for (int i = 0; i < size; i++) {
        terms += Math.abs(row.get(0, i).hi() * map.get(i, j).hi());
      }
      product.set(0, j, unlessRounding(product.get(0, j), terms));
    }
    return product;
  }

  /** 0 for a sum whose terms, of this total size, cancel to within rounding. */
  private static DD unlessRounding(DD sum, double terms) {
    return Math.abs(sum.hi()) <= Polynomial.DOUBLE_ROUNDING * terms ? DD.ZERO : sum;
  }
}
