package dev.mom.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.kernel.CompiledFunction;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
  @Test
  void aNumberStandsForEachEntry() {
    for (Shape shape : List.of(Shape.vector(1), Shape.matrix(2, 3), Shape.OPEN_VECTOR)) {
      assertThat(Node.input(Shape.NUMBER).times(Node.input(shape)).shape()).isEqualTo(shape);
    }
  }

  @Test
  void shapesOfOneSizeDoNotMix() {
    Node matrix = Node.input(Shape.matrix(2, 3));
    assertThatThrownBy(() -> matrix.plus(Node.input(6)))
        .hasMessage("a 2 x 3 matrix and a vector of length 6 do not match");
    assertThatThrownBy(() -> matrix.plus(Node.input(Shape.matrix(3, 2))))
        .hasMessage("a 2 x 3 matrix and a 3 x 2 matrix do not match");
    assertThatThrownBy(() -> matrix.reshaped(Shape.vector(5)))
        .hasMessage("a 2 x 3 matrix cannot be read as a vector of length 5");
  }

  @Test
  void anOpenVectorAsksForItsDimension() {
    Node open = Node.input(Shape.OPEN_VECTOR);
    assertThat(open.dot(open).shape()).isEqualTo(Shape.NUMBER);
    assertThatThrownBy(() -> open.plus(Node.input(2))).isInstanceOf(DimensionNeeded.class);
    assertThatThrownBy(() -> open.part(0, Shape.matrix(1, 1))).isInstanceOf(DimensionNeeded.class);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0", "2, 3, 0", "2, 3, 2", "7, 5, 0", "7, 5, 3"})
  void aPartThatIsAMatrixIsCompiledAndDifferentiated(int rows, int columns, int from) {
    int dim = from + rows * columns;
    Node x = Node.input(dim);
    Node matrix = x.part(from, Shape.matrix(rows, columns));
    Node squares = Node.concat(List.of(matrix.times(matrix)));
    Node f = squares.dot(x.slice(from, dim)).plus(matrix.map(Op.SIN).sum());
    double[] point = new Random(dim).doubles(dim).toArray();
    double[] gradient = new CompiledFunction(x, Gradient.of(f, x)).apply(point, Budget.unlimited());
    for (int i = 0; i < dim; i++) {
      double expected = i < from ? 0 : 3 * point[i] * point[i] + Math.cos(point[i]);
      assertThat(gradient[i]).isBetween(expected - 1e-14, expected + 1e-14);
    }
  }
}
