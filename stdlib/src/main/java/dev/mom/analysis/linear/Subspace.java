package dev.mom.analysis.linear;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.core.DD;

/**
 * The smallest space of row vectors that holds some seeds and is closed under a matrix. Each row of
 * its basis has a 1 in a column, its pivot, where the others have 0. Cancellation is judged entry
 * by entry, so the states' units do not matter.
 */
final class Subspace {
  private final List<WideMatrix> basis = new ArrayList<>();
  private final List<Integer> pivots = new ArrayList<>();
  private final int size;

  Subspace(WideMatrix seeds, WideMatrix map) {
    size = map.rows();
    for (int i = 0; i < seeds.rows(); i++) {
      WideMatrix row = seeds.row(i);
      while (basis.size() < size && add(row)) {
        row = combination(basis.get(basis.size() - 1), map);
      }
    }
  }

  boolean isEverything() {
    return basis.size() == size;
  }

  WideMatrix basis() {
    WideMatrix rows = new WideMatrix(basis.size(), size);
    for (int i = 0; i < basis.size(); i++) {
      rows.place(i, 0, basis.get(i));
    }
    return rows;
  }

  /** A row of the space times this matrix gives its coordinates in the basis. */
  WideMatrix coordinates() {
    WideMatrix picker = new WideMatrix(size, basis.size());
    for (int i = 0; i < basis.size(); i++) {
      picker.set(pivots.get(i), i, DD.ONE);
    }
    return picker;
  }

  private boolean add(WideMatrix row) {
    WideMatrix rest = without(row, row.times(coordinates()), basis());
    double largest = rest.largest();
    if (largest == 0) {
      return false;
    }
    int pivot = 0;
    while (Math.abs(rest.get(0, pivot).hi()) < largest) {
      pivot++;
    }
    WideMatrix unit = new WideMatrix(1, size);
    for (int j = 0; j < size; j++) {
      unit.set(0, j, rest.get(0, j).divide(rest.get(0, pivot)));
    }
    for (int i = 0; i < basis.size(); i++) {
      basis.set(i, without(basis.get(i), basis.get(i).block(0, pivot, 1, 1), unit));
    }
    basis.add(unit);
    pivots.add(pivot);
    return true;
  }

  /** The row less {@code weights} times {@code rows}. */
  private static WideMatrix without(WideMatrix row, WideMatrix weights, WideMatrix rows) {
    WideMatrix signed = WideMatrix.identity(1).above(weights.times(-1).transposed()).transposed();
    return combination(signed, row.above(rows));
  }

  /** The product of a row and a matrix, with zeros where its terms cancel to within rounding. */
  private static WideMatrix combination(WideMatrix weights, WideMatrix rows) {
    WideMatrix product = weights.times(rows);
    for (int j = 0; j < rows.columns(); j++) {
      double terms = 0;
      for (int i = 0; i < rows.rows(); i++) {
        terms += Math.abs(weights.get(0, i).hi() * rows.get(i, j).hi());
      }
      if (Math.abs(product.get(0, j).hi()) <= Polynomial.DOUBLE_ROUNDING * terms) {
        product.set(0, j, DD.ZERO);
      }
    }
    return product;
  }
}
