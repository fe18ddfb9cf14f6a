package dev.mom.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.work.Budget;
import java.util.List;
import org.junit.jupiter.api.Test;

class BranchesTest {
  private static final int STEPS = 12;

  private final Node path = Node.input(Shape.NUMBER);
  private final Operator square =
      (call, budget) ->
          (memory, arguments, result) -> {
            this.calls++;
            memory[result] = memory[arguments[0]] * memory[arguments[0]];
          };
  private int calls;

  private Node squared(Node number) {
    return Node.call(square, Shape.NUMBER, number);
  }

  private static Node divides(int divisor, Node number) {
    return Node.apply(Op.EQUAL, Node.apply(Op.MODULO, number, Node.constant(divisor)), Node.ZERO);
  }

  /** The sum of a term over the steps, on the last path. */
  private double total(Node term, int paths) {
    Sequence sum = new Sequence("sum", Shape.NUMBER);
    Update adding = new Update(sum, Node.ZERO, sum.now().plus(term));
    Budget budget = Budget.unlimited();
    KernelProgram program = new KernelProgram(List.of(path), List.of(adding), List.of());
    Kernel kernel = new Kernel(new KernelPlan(program, paths, budget), budget);
    for (int lane = 0; lane < paths; lane++) {
      kernel.input(path).write(lane, lane);
    }
    kernel.start();
    kernel.advance(STEPS);
    return kernel.sequence(sum, 0).number(paths - 1);
  }

  @Test
  void aCallRunsOnlyOnTheStepsThatTakeItsBranch() {
    Node inner = divides(3, Node.STEP).select(Node.ZERO, squared(Node.STEP));
    assertThat(total(divides(2, Node.STEP).select(inner, Node.ZERO), 1))
        .isEqualTo(4 + 16 + 64 + 100);
    assertThat(calls).isEqualTo(4);
  }

  @Test
  void eachPathTakesItsOwnBranch() {
    Node number = Node.STEP.plus(path);
    assertThat(total(divides(6, number).select(squared(number), Node.ZERO), 8))
        .isEqualTo(144 + 324);
    assertThat(calls).isEqualTo(2 * 8);
  }

  @Test
  void aCallThatItsOwnConditionReadsRunsAtEachStep() {
    Node call = squared(Node.STEP);
    assertThat(total(divides(25, call).select(call, Node.ZERO), 1)).isEqualTo(25 + 100);
    assertThat(calls).isEqualTo(STEPS);
  }

  @Test
  void aCallThatEachStepMakesAnywayIsNotMadeTwice() {
    Node sometimes = divides(11, Node.STEP).select(squared(Node.STEP), Node.ZERO);
    assertThat(total(sometimes.plus(squared(Node.STEP)), 1)).isEqualTo(121 + 506);
    assertThat(calls).isEqualTo(STEPS);
  }

  @Test
  void aCallThatNeverChangesRunsOnce() {
    assertThat(total(divides(2, Node.STEP).select(squared(path.plus(3)), Node.ZERO), 1))
        .isEqualTo(54);
    assertThat(calls).isEqualTo(1);
  }
}
