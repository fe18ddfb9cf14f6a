package dev.mom.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GradientTest {
  @Property(tries = 400, seed = "1")
  void agreesWithFiniteDifferences(@ForAll long seed) {
    Random random = new Random(seed);
    double[] point = random.doubles(1 + random.nextInt(6), -1, 1).toArray();
    Node x = Node.input(point.length);
    Node f = new RandomGraphs(random, List.of(x), 12).mixture(Shape.vector(3)).sum();
    double[] gradient = Walker.value(Gradient.of(f, x), leaf -> point);
    double h = 1e-6;
    for (int i = 0; i < point.length; i++) {
      double[] above = point.clone();
      double[] below = point.clone();
      above[i] += h;
      below[i] -= h;
      double rise = Walker.value(f, leaf -> above)[0] - Walker.value(f, leaf -> below)[0];
      assertThat(gradient[i]).isCloseTo(rise / (2 * h), within(1e-7));
    }
  }

  @Test
  void aNormHasSlopeZeroAtZero() {
    assertThat(gradient(x -> x.norm().times(x.norm()), 0, 0)).containsExactly(0, 0);
    assertThat(gradient(Node::norm, 0, 0)).containsExactly(0, 0);
    assertThat(gradient(x -> Node.apply(Op.POWER, x.norm(), Node.constant(2.5)), 0, 0))
        .containsExactly(0, 0);
  }

  @Test
  void aFusedProductAndAReducedAngleHaveTheirSlopes() {
    assertThat(
            gradient(
                x -> Node.apply(Op.MULTIPLY_ADD, x.element(0), x.element(1), x.element(2)),
                2,
                3,
                5))
        .containsExactly(3, 2, 1);
    assertThat(gradient(x -> x.map(Op.SMALL_ANGLE).sum(), 0.5)).containsExactly(1);
  }

  @Test
  void aBranchNotTakenLeavesNoNan() {
    UnaryOperator<Node> f =
        x -> Node.apply(Op.LESS, Node.ZERO, x).select(x.map(Op.LOG).times(x), x.times(3)).sum();
    assertThat(gradient(f, -1, 0, 1)).containsExactly(3, 3, 1);
  }

  @Test
  void tiedArgumentsShareTheSlope() {
    assertThat(gradient(x -> Node.apply(Op.MAX, x, Node.ZERO).sum(), -1, 0, 1))
        .containsExactly(0, 0.5, 1);
    assertThat(gradient(x -> x.extreme(Op.MIN), 2, 1, 1)).containsExactly(0, 0.5, 0.5);
  }

  @Test
  void aPositionKnownAtRunTimePassesTheSlopeOn() {
    assertThat(gradient(x -> x.element(x.element(0).map(Op.FLOOR)).times(4), 2.5, 7, 8))
        .containsExactly(0, 0, 4);
  }

  @Test
  void aLoopOverEntriesGivesAGraphOfLinearSize() {
    int dim = 20_000;
    Node x = Node.input(dim);
    Node f = Node.ZERO;
    for (int i = 1; i < dim; i++) {
      f = f.plus(x.element(i).times(x.element(i - 1)));
    }
    long numbers = Graphs.inOrder(List.of(Gradient.of(f, x))).stream().mapToLong(Node::size).sum();
    assertThat(numbers).isLessThan(10L * dim);
  }

  private static double[] gradient(UnaryOperator<Node> f, double... point) {
    Node x = Node.input(point.length);
    return Walker.value(Gradient.of(f.apply(x), x), leaf -> point);
  }
}
