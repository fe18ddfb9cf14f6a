package dev.mom.analysis.wide;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.numbers.core.DD;
import org.junit.jupiter.api.Test;

/** Each polynomial is built from its roots, so they are known. */
class PolynomialRootsTest {
  private static final int TRIES = 3000;

  private final SplittableRandom random = new SplittableRandom(1);

  /** A real root, or a pair, of one modulus. */
  private Polynomial factor(DD modulus, boolean isPair) {
    if (!isPair) {
      return new Polynomial(random.nextBoolean() ? modulus : modulus.negate(), DD.ONE);
    }
    double cosine = Math.cos(Math.PI * Math.pow(10, -random.nextDouble(0.01, 6)));
    return new Polynomial(modulus.square(), modulus.multiply(-2 * cosine), DD.ONE);
  }

  /** Of degree 1 to 6, with its slowest root at 1 - margin. */
  private Polynomial withMargin(double margin) {
    DD modulus = DD.ofDifference(1, margin);
    Polynomial p = factor(modulus, random.nextBoolean());
    for (int more = random.nextInt(3); more > 0; more--) {
      p = p.times(factor(modulus.multiply(random.nextDouble(0.1, 0.9)), random.nextBoolean()));
    }
    return p;
  }

  @Test
  void theSlowestRootKeepsTheDigitsOfItsMargin() {
    for (int i = 0; i < TRIES; i++) {
      double margin = Math.pow(10, -random.nextDouble(0.1, 12));
      Root root = Root.slowestOf(withMargin(margin));
      double distance = Math.hypot(root.re() - 1, root.im());
      assertEquals(margin, root.margin(), 2e-15 * distance + 1e-20);
    }
  }

  @Test
  void multipleRootsAreFoundAsFarAs32DigitsAllow() {
    for (int i = 0; i < TRIES; i++) {
      double root = random.nextDouble(-1, 1);
      Polynomial line = Polynomial.of(-root, 1);
      Polynomial square = line.times(line);
      assertEquals(Math.abs(root), Root.slowestOf(square).modulus(), 1e-14);
      assertEquals(Math.abs(root), Root.slowestOf(square.times(line)).modulus(), 1e-9);
    }
  }

  @Test
  void theQuickTestNeverPutsARootInsideACircleThatItIsNotIn() {
    int cleared = 0;
    for (int i = 0; i < TRIES; i++) {
      double radius = 1 - Math.pow(10, -random.nextDouble(0.1, 12));
      Polynomial q = Polynomial.of(random.nextDouble(), random.nextDouble());
      Polynomial p = withMargin(1 - radius).plusTimes(q, -3);
      assertFalse(RoundedPolynomial.hasRootsWithin(p, 3, q, radius));
      assertFalse(RoundedPolynomial.hasRootsWithin(p, 3, q, radius * random.nextDouble()));
      cleared += RoundedPolynomial.hasRootsWithin(p, 3, q, 1.01 * radius) ? 1 : 0;
    }
    assertTrue(cleared > 0.9 * TRIES, "cleared " + cleared);
  }

  @Test
  void theQuickTestNeverPutsAPeakBelowALevelThatItReaches() {
    int cleared = 0;
    for (int i = 0; i < TRIES; i++) {
      Polynomial p = withMargin(random.nextDouble(0.01, 0.9));
      p = p.bilinear(p.degree());
      // The curve is 1 less a fraction that is 0 at one frequency, and positive elsewhere.
      Polynomial line = Polynomial.of(-Math.exp(random.nextDouble(-5, 5)), p.degree() > 1 ? 1 : 0);
      Polynomial dip = p.degree() > 1 ? line.times(line) : Polynomial.of(0, 1);
      Polynomial numerator = p.squaredOnAxis().plusTimes(dip, -random.nextDouble());
      assertFalse(RoundedPolynomial.staysBelow(numerator, p, 1));
      assertFalse(RoundedPolynomial.staysBelow(numerator, p, random.nextDouble(0.5, 1)));
      cleared += RoundedPolynomial.staysBelow(numerator, p, 1.01) ? 1 : 0;
    }
    assertTrue(cleared > 0.8 * TRIES, "cleared " + cleared);
  }

  @Test
  void crossingsOfAnySizeAreFoundToTheLastBits() {
    for (int i = 0; i < TRIES; i++) {
      double[] roots = random.doubles(3, -30, 30).map(Math::exp).sorted().toArray();
      Polynomial p = Polynomial.of(random.nextDouble(), 1);
      for (double root : roots) {
        p = p.times(Polynomial.of(-root, 1));
      }
      double[] ratios = p.positiveCrossings();
      Arrays.setAll(ratios, at -> ratios[at] / roots[at]);
      assertArrayEquals(new double[] {1, 1, 1}, ratios, 1e-15);
    }
  }
}
