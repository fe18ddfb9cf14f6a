package dev.mom.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Walker;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TemplatePlanTest {
  private static final Budget BUDGET = Budget.unlimited(1);

  /** Few choices, so that numbers, arrays and operators are often equal by chance. */
  @Test
  void programsOfOneFormEachKeepTheirOwnNumbersDataAndOperators() {
    Random random = new Random(1);
    double[] choices = {0, 1, -1, 0.5, 3, 7};
    for (int trial = 0; trial < 300; trial++) {
      int dim = random.nextBoolean() ? 2 : 12;
      double[] some = random.ints(dim, 2, 5).mapToDouble(i -> choices[i]).toArray();
      double[] other = random.nextBoolean() ? some : random.doubles(dim).toArray();
      Node x = Node.input(dim);
      Node scaled = x.times(choices[random.nextInt(6)]).plus(Node.data(some));
      Node output =
          Node.concat(
              List.of(
                  scaled.times(Node.data(other)).plus(choices[random.nextInt(6)]),
                  scaled.extreme(random.nextBoolean() ? Op.MIN : Op.MAX),
                  scaled.extreme(Op.MAX)));
      double[] point = random.doubles(dim).toArray();
      int paths = random.nextBoolean() ? 1 : 8;
      Kernel kernel = new Kernel(plan(x, output, paths), BUDGET);
      kernel.input(x).write(paths - 1, point);
      kernel.start();
      assertThat(kernel.output(0).vector(paths - 1))
          .containsExactly(Walker.value(output, leaf -> point), within(1e-12));
    }
  }

  @Test
  void otherNumbersAndDataNeedNoNewPlan() {
    assertThat(scaling(20, 2.5).shared).isSameAs(scaling(20, 3.5).shared);
    assertThat(scaling(2, 2.5).shared).isSameAs(scaling(2, 3.5).shared);
  }

  @Test
  void oldPlansMakeRoomForNewOnes() {
    TemplatePlan first = scaling(20, 2.5).shared;
    for (int dim = 400; dim < 430; dim++) {
      Node x = Node.input(dim);
      Node sum = Node.ZERO;
      for (int i = 0; i < dim; i++) {
        sum = sum.plus(x.element(i));
      }
      plan(x, sum, 1);
    }
    assertThat(scaling(20, 2.5).shared).isNotSameAs(first);
  }

  private static KernelPlan scaling(int dim, double factor) {
    Node x = Node.input(dim);
    return plan(
        x, x.times(factor).plus(Node.data(new Random((long) factor).doubles(dim).toArray())), 1);
  }

  private static KernelPlan plan(Node input, Node output, int paths) {
    return new KernelPlan(
        new KernelProgram(List.of(input), List.of(), List.of(output)), paths, BUDGET);
  }
}
