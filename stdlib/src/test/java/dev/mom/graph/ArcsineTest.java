package dev.mom.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArcsineTest {
  /** The angles are from mpmath, at 40 digits. */
  @ParameterizedTest
  @CsvSource({
    "0, 0, 1.570796326794896619231, 1.570796326794896619231",
    "1e-09, 1.000000000000000062448e-9, 1.570796325794896619231, 1.570796327794896619231",
    "0.1, 0.1001674211615598019246, 1.470628905633336817307, 1.670963747956456421156",
    "0.37, 0.3790090206959508092947, 1.191787306098945809937, 1.949805347490847428526",
    "0.5, 0.5235987755982988730771, 1.047197551196597746154, 2.094395102393195492308",
    "0.6, 0.6435011087932843590472, 0.9272952180016122601841, 2.214297435588180978279",
    "0.9, 1.119769514998634237627, 0.4510268117962623816041, 2.690565841793530856859",
    "0.999999, 1.569382113114652034138, 0.001414213680244585093532, 3.140178439909548653369",
    "0.9999999912345, 1.57066392211215979764, 0.000132404682736821591537, 3.141460248907056416871",
    "1, 1.570796326794896619231, 0, 3.141592653589793238463",
    "1.0000000000000002, NaN, NaN, NaN",
    "Infinity, NaN, NaN, NaN",
    "NaN, NaN, NaN, NaN"
  })
  void givesTheNearestDouble(double x, double asin, double acos, double acosOfNegative) {
    assertThat(new double[] {Arcsine.asin(x), Arcsine.asin(-x), Arcsine.acos(x), Arcsine.acos(-x)})
        .containsExactly(asin, -asin, acos, acosOfNegative);
  }

  @Test
  void agreesWithTheJdkToTheLastPlace() {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      double small = Math.exp(-36 * random.nextDouble());
      double size = i % 3 == 0 ? small : i % 3 == 1 ? 1 - small : random.nextDouble();
      double x = random.nextBoolean() ? size : -size;
      double asin = StrictMath.asin(x);
      double acos = StrictMath.acos(x);
      assertThat(Arcsine.asin(x)).isBetween(Math.nextDown(asin), Math.nextUp(asin));
      assertThat(Arcsine.acos(x)).isBetween(Math.nextDown(acos), Math.nextUp(acos));
    }
  }
}
