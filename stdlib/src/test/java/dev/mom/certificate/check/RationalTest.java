package dev.mom.certificate.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.certificate.exact.Rational;
import dev.mom.work.Budget;
import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class RationalTest {
  @Property(tries = 300, seed = "1")
  void agreesWithALibrarysFractions(@ForAll double a, @ForAll double b, @ForAll short c) {
    double divisor = c + 0.1;
    Rational ours =
        Rational.of(a)
            .over(Rational.of(divisor))
            .minus(Rational.of(b).times(Rational.of(0x1p-1074)));
    BigFraction theirs =
        BigFraction.from(a)
            .divide(BigFraction.from(divisor))
            .subtract(BigFraction.from(b).multiply(BigFraction.from(0x1p-1074)));
    String[] parts = ours.toString().split("/", -1);
    assertThat(new BigInteger(parts[0]).multiply(theirs.getDenominator()))
        .isEqualTo(new BigInteger(parts[1]).multiply(theirs.getNumerator()));
  }

  @Test
  void boundsRoundUp() {
    // The double nearest a third is below it, and that nearest a tenth above it.
    assertThat(Rational.ONE.over(Rational.of(3)).roundedUp()).isEqualTo(Math.nextUp(1.0 / 3));
    assertThat(Rational.ONE.over(Rational.of(10)).roundedUp()).isEqualTo(0.1);
    assertThat(Rational.HALF.roundedUp()).isEqualTo(0.5);
  }

  @Test
  void tellsDefiniteFromSingularFarBelowRounding() {
    assertThat(squarePlus(1e-50).isPositive(Budget.unlimited())).isTrue();
    assertThat(squarePlus(0).isPositive(Budget.unlimited())).isFalse();
    assertThat(squarePlus(-1e-300).isPositive(Budget.unlimited())).isFalse();
  }

  /** (a + b / 3)^2 plus a multiple of b^2. */
  private static QuadraticExpression squarePlus(double multiple) {
    LinearCombination b = LinearCombination.variable(2, 1);
    LinearCombination sum =
        LinearCombination.variable(2, 0).plus(b.times(Rational.ONE.over(Rational.of(3))));
    QuadraticExpression expression = new QuadraticExpression(2, 0);
    expression.addProduct(Rational.ONE, sum, sum);
    expression.addProduct(Rational.of(multiple), b, b);
    return expression;
  }
}
