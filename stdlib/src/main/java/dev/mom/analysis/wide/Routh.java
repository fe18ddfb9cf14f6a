package dev.mom.analysis.wide;

import org.apache.commons.numbers.core.DD;

/**
 * The Routh table of a polynomial P(s) whose roots are in the left half plane. It solves the
 * Lyapunov equation in its polynomial form.
 */
public final class Routh {
  private final Polynomial denominator;
  private final Polynomial[] rows;

  public Routh(Polynomial denominator) {
    this.denominator = denominator;
    this.rows = new Polynomial[denominator.degree() + 2];
    rows[0] = denominator.realOnAxis();
    rows[1] = denominator.imaginaryOnAxis();
    for (int i = 2; i < rows.length; i++) {
      rows[i] = rows[i - 1].times(quotient(i - 2)).minus(rows[i - 2]).shifted(-1);
    }
  }

  private DD quotient(int row) {
    return rows[row].get(0).divide(rows[row + 1].get(0));
  }

  /**
   * The X(s) for which the real part of X / P at s = i w is {@code numerator} / |P|^2.
   *
   * @param numerator a polynomial in w^2 of at most P's degree
   */
  public Polynomial split(Polynomial numerator) {
    // Solves rows[0] real + w^2 rows[1] imaginary = numerator, one row of the table at a time.
    int degree = denominator.degree();
    DD[] constants = new DD[degree + 1];
    Polynomial rest = numerator;
    for (int row = 0; row <= degree; row++) {
      constants[row] = rest.get(0).divide(rows[row].get(0));
      rest = rows[row].times(constants[row]).minus(rest).shifted(-1);
    }
    Polynomial real = new Polynomial(constants[degree]);
    Polynomial imaginary = Polynomial.ZERO;
    for (int row = degree - 1; row >= 0; row--) {
      Polynomial nextReal = new Polynomial(constants[row]).plus(imaginary.shifted(1));
      imaginary = imaginary.times(quotient(row).negate()).minus(real);
      real = nextReal;
    }
    return fromAxis(real, imaginary);
  }

  private Polynomial fromAxis(Polynomial real, Polynomial imaginary) {
    return Polynomial.of(
        denominator.degree(),
        power -> {
          DD coefficient = (power % 2 == 0 ? real : imaginary).get(power / 2);
          return power % 4 < 2 ? coefficient : coefficient.negate();
        });
  }

  /** The mean over omega of {@code numerator} / |P|^2, where w = tan(omega / 2). */
  public double mean(Polynomial numerator) {
    return split(numerator).at(1).divide(denominator.at(1)).doubleValue();
  }
}
