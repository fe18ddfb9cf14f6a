package dev.mom.certificate.check;

import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.Rational;
import dev.mom.work.Budget;
import java.math.BigInteger;
import java.util.Arrays;

/** A sum of inner products of the free vectors, and of function values that are not negative. */
final class QuadraticExpression {
  /** The bits that are kept of each entry, relative to the diagonal. */
  private static final int BITS = 256;

  private final Rational[][] products;
  private final Rational[] values;

  QuadraticExpression(int variables, int valueCount) {
    products = new Rational[variables][];
    Arrays.setAll(products, i -> LinearCombination.zero(variables).weights);
    values = LinearCombination.zero(valueCount).weights;
  }

  void addProduct(Rational factor, LinearCombination left, LinearCombination right) {
    for (int i = 0; i < products.length; i++) {
      Rational scaled = factor.times(left.weights[i]);
      for (int j = 0; j < products.length; j++) {
        products[i][j] = products[i][j].plus(scaled.times(right.weights[j]));
      }
    }
  }

  /** Takes a form with no constant. */
  void add(Rational factor, GramForm form) {
    form.addTo(products, factor);
    for (int i = 0; i < form.values().length(); i++) {
      addValue(factor.times(form.values().get(i)), i);
    }
  }

  void addValue(Rational factor, int which) {
    values[which] = values[which].plus(factor);
  }

  /** Whether this is always at least a positive multiple of the free vectors' squared norm. */
  boolean isPositive(Budget budget) {
    return Arrays.stream(values).allMatch(value -> value.signum() >= 0)
        && hasPositiveMinors(lowered(), budget);
  }

  private Rational symmetric(int i, int j) {
    return products[i][j].plus(products[j][i]);
  }

  /**
   * An integer matrix that is definite only if this one is. Rows and columns are scaled by powers
   * of two. Rounding each entry by less than 1 then moves no eigenvalue by as much as the size,
   * which is taken off the diagonal.
   */
  private BigInteger[][] lowered() {
    int size = products.length;
    int[] shifts = new int[size];
    BigInteger[][] lower = new BigInteger[size][];
    for (int i = 0; i < size; i++) {
      shifts[i] = (BITS - symmetric(i, i).magnitude()) / 2;
      lower[i] = new BigInteger[i + 1];
      for (int j = 0; j <= i; j++) {
        lower[i][j] = symmetric(i, j).scaled(shifts[i] + shifts[j]);
      }
      lower[i][i] = lower[i][i].subtract(BigInteger.valueOf(size));
    }
    return lower;
  }

  /** Sylvester's criterion, by Bareiss's elimination of a lower triangle. */
  private static boolean hasPositiveMinors(BigInteger[][] lower, Budget budget) {
    BigInteger previous = BigInteger.ONE;
    for (int k = 0; k < lower.length; k++) {
      budget.poll();
      BigInteger minor = lower[k][k];
      if (minor.signum() <= 0) {
        return false;
      }
      for (int i = k + 1; i < lower.length; i++) {
        for (int j = k + 1; j <= i; j++) {
          lower[i][j] =
              lower[i][j]
                  .multiply(minor)
                  .subtract(lower[i][k].multiply(lower[j][k]))
                  .divide(previous);
        }
        if (lower[i][i].signum() <= 0) {
          return false;
        }
      }
      previous = minor;
    }
    return true;
  }
}
