package dev.mom.analysis.gain;

import dev.mom.analysis.wide.Polynomial;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import org.apache.commons.numbers.core.DD;

/**
 * Some polynomials whose coefficients are polynomials in the curvature, written in the Bernstein
 * basis of an interval. At each curvature of the interval, each of them is a weighted mean of its
 * Bernstein coefficients, with the same weights for all.
 */
final class Bernstein {
  private final double low;
  private final double high;

  /** By polynomial, and then by basis function. */
  private final Polynomial[][] coefficients;

  private Bernstein(double low, double high, Polynomial[][] coefficients) {
    this.low = low;
    this.high = high;
    this.coefficients = coefficients;
  }

  /** Interpolates at Chebyshev's points, which is exact up to this degree in the curvature. */
  Bernstein(int degree, double low, double high, DoubleFunction<List<Polynomial>> at) {
    this(low, high, new Polynomial[at.apply(low).size()][degree + 1]);
    for (Polynomial[] row : coefficients) {
      Arrays.fill(row, Polynomial.ZERO);
    }
    double[] nodes = new double[degree + 1];
    Arrays.setAll(nodes, i -> low + (high - low) * (1 - Math.cos(Math.PI * i / degree)) / 2);
    Polynomial binomials = Polynomial.of(1);
    for (int i = 0; i < degree; i++) {
      binomials = binomials.plus(binomials.shifted(1));
    }
    for (double node : nodes) {
      Polynomial lagrange = lagrange(node, nodes);
      List<Polynomial> values = at.apply(node);
      for (int j = 0; j <= degree; j++) {
        DD weight = lagrange.get(j).divide(binomials.get(j));
        for (int i = 0; i < coefficients.length; i++) {
          coefficients[i][j] = coefficients[i][j].plus(values.get(i).times(weight));
        }
      }
    }
  }

  /**
   * The Bernstein coefficients, times the binomials, of what is 1 at one node and 0 at the rest.
   */
  private Polynomial lagrange(double node, double[] nodes) {
    Polynomial product = Polynomial.of(1);
    for (double other : nodes) {
      if (other != node) {
        Polynomial line = new Polynomial(DD.ofDifference(low, other), DD.ofDifference(high, other));
        product = product.times(line.times(DD.ofDifference(node, other).reciprocal()));
      }
    }
    return product;
  }

  Polynomial[] coefficients(int polynomial) {
    return coefficients[polynomial];
  }

  double middle() {
    return low + (high - low) / 2;
  }

  /** Whether any double lies inside the interval. */
  boolean hasMiddle() {
    return middle() > low && middle() < high;
  }

  /** The same polynomials on each half of the interval, by de Casteljau's algorithm. */
  List<Bernstein> halves() {
    DD share = DD.ofDifference(middle(), low).divide(DD.ofDifference(high, low));
    Polynomial[][] left = new Polynomial[coefficients.length][coefficients[0].length];
    Polynomial[][] right = new Polynomial[coefficients.length][];
    for (int i = 0; i < coefficients.length; i++) {
      Polynomial[] row = coefficients[i].clone();
      for (int round = 0; round < row.length; round++) {
        left[i][round] = row[0];
        for (int j = 0; j < row.length - 1 - round; j++) {
          row[j] = row[j].plus(row[j + 1].minus(row[j]).times(share));
        }
      }
      right[i] = row;
    }
    return List.of(new Bernstein(low, middle(), left), new Bernstein(middle(), high, right));
  }
}
