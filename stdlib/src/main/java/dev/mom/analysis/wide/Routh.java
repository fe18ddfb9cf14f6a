package dev.mom.analysis.wide;

import org.apache.commons.numbers.core.DD;

/**
 * The Routh table of a polynomial P(s) whose roots are in the left half plane. It solves the
 * Lyapunov equation in its polynomial form.
 */
public final class Routh {
  private final Polynomial denominator;

  /** The table's rows, as polynomials in w^2. */
  private final DD[][] rows;

  /** The first entry of each row but the last, over that of the next. */
  private final DD[] quotients;

  /** 1 over the first entry of each row. */
  private final DD[] inverses;

  public Routh(Polynomial denominator) {
    this.denominator = denominator;
    int degree = denominator.degree();
    rows = new DD[degree + 1][];
    quotients = new DD[degree];
    inverses = new DD[degree + 1];
    for (int i = 0; i <= degree; i++) {
      DD[] row = new DD[(degree - i) / 2 + 1];
      for (int j = 0; j < row.length; j++) {
        if (i < 2) {
          row[j] = j % 2 == 0 ? denominator.get(2 * j + i) : denominator.get(2 * j + i).negate();
        } else if (j + 1 < rows[i - 1].length) {
          row[j] = rows[i - 1][j + 1].multiply(quotients[i - 2]).subtract(rows[i - 2][j + 1]);
        } else {
          row[j] = rows[i - 2][j + 1].negate();
        }
      }
      rows[i] = row;
      inverses[i] = row[0].reciprocal();
      if (i > 0) {
        quotients[i - 1] = rows[i - 1][0].multiply(inverses[i]);
      }
    }
  }

  /**
   * The X(s) for which the real part of X / P at s = i w is {@code numerator} / |P|^2.
   *
   * @param numerator a polynomial in w^2 of at most P's degree
   */
  public Polynomial split(Polynomial numerator) {
    // Solves rows[0] real + w^2 rows[1] imaginary = numerator, one row of the table at a time.
    int degree = denominator.degree();
    DD[] x = new DD[degree + 1];
    for (int power = 0; power <= degree; power++) {
      x[power] = numerator.get(power);
    }
    for (int row = 0; row <= degree; row++) {
      x[row] = x[row].multiply(inverses[row]);
      for (int j = 1; j < rows[row].length; j++) {
        x[row + j] = x[row + j].subtract(rows[row][j].multiply(x[row]));
      }
      x[row] = row % 2 == 0 ? x[row] : x[row].negate();
    }
    // From a row on, x holds the terms of the real and the imaginary part by turns.
    for (int row = degree - 1; row >= 0; row--) {
      for (int at = row + 1; at <= degree; at += 2) {
        x[at] = (at < degree ? x[at].add(x[at + 1].multiply(quotients[row])) : x[at]).negate();
      }
    }
    for (int power = 0; power <= degree; power++) {
      x[power] = power % 4 < 2 ? x[power] : x[power].negate();
    }
    return new Polynomial(x);
  }

  /** The mean over omega of {@code numerator} / |P|^2, where w = tan(omega / 2). */
  public double mean(Polynomial numerator) {
    return split(numerator).atOne().divide(denominator.atOne()).doubleValue();
  }
}
