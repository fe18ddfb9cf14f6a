package dev.mom.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.RandomGraphs;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.graph.Walker;
import dev.mom.work.Budget;
import dev.mom.work.Simd;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KernelTest {
  private static final Budget BUDGET = Budget.unlimited(1);
  private static final int STEPS = 6;

  @Property(tries = 250, seed = "1")
  void scalarAndVectorCodeAgreeToTheBitAndMatchAPlainWalk(@ForAll long seed) {
    assertThat(Simd.available()).isTrue();
    Random random = new Random(seed);
    int dim = 1 + random.nextInt(random.nextBoolean() ? 9 : 45);
    int paths = new int[] {1, 1, 1, 8, 16, 32, 64, dim < 10 ? 256 : 8}[random.nextInt(8)];
    KernelProgram program = randomProgram(random, dim);
    Node input = program.inputs().get(0);
    KernelPlan plan = new KernelPlan(program, paths, BUDGET);
    Kernel scalar = new Kernel(plan, BUDGET);
    Kernel vector = new Kernel(plan, BUDGET);
    vector.useVectors();
    int path = random.nextInt(paths);
    // The second round shows that a start leaves nothing of the first behind.
    for (int round = 0; round < 2; round++) {
      double[] start = random.doubles(dim, -1, 1).toArray();
      for (Kernel kernel : List.of(scalar, vector)) {
        kernel.input(input).write(path, start);
        kernel.start();
        kernel.advance(STEPS);
      }
      double[] output = scalar.output(0).vector(path);
      assertThat(vector.output(0).vector(path)).containsExactly(output);
      assertThat(output).containsExactly(walk(program, start), within(1e-9));
    }
  }

  @Property(tries = 40, seed = "3")
  void stepsDownASumOverNeighboursMatchAPlainWalk(@ForAll long seed) {
    Random random = new Random(seed);
    int dim = 32 + random.nextInt(20);
    int reach = 1 + random.nextInt(3);
    Node input = Node.input(dim);
    Node difference = input.slice(reach, dim).minus(input.slice(0, dim - reach).times(0.7));
    Node terms = difference.times(random.nextBoolean() ? difference : difference.map(Op.SIN));
    Node f = terms.sum().plus(input.slice(random.nextInt(2), dim).sum());
    Sequence x = new Sequence("x", dim);
    Node ahead = x.now().plus(x.now().minus(x.past(1)).times(0.5));
    Node gradient = Graphs.substitute(Gradient.of(f, input), input, ahead);
    Update step = new Update(x, input, ahead.minus(gradient.times(0.1)));
    KernelProgram program = new KernelProgram(List.of(input), List.of(step), List.of(x.now()));
    Kernel kernel = new Kernel(new KernelPlan(program, 1, BUDGET), BUDGET);
    double[] start = random.doubles(dim, -1, 1).toArray();
    kernel.input(input).write(0, start);
    kernel.start();
    kernel.advance(STEPS);
    assertThat(kernel.output(0).vector(0)).containsExactly(walk(program, start), within(1e-12));
  }

  private static KernelProgram randomProgram(Random random, int dim) {
    Node input = Node.input(dim);
    Sequence x = new Sequence("x", dim);
    Sequence t = new Sequence("t", Shape.NUMBER);
    RandomGraphs firsts = new RandomGraphs(random, List.of(input), 3);
    List<Node> leaves =
        List.of(Node.STEP, input, t.past(random.nextInt(3)), x.past(random.nextInt(4)), x.now());
    RandomGraphs steps = new RandomGraphs(random, leaves, 5 + random.nextInt(40));
    return new KernelProgram(
        List.of(input),
        List.of(
            new Update(x, firsts.mixture(x.shape()), steps.mixture(x.shape())),
            new Update(t, firsts.mixture(Shape.NUMBER), steps.mixture(Shape.NUMBER))),
        List.of(steps.mixture(x.shape()).plus(x.now()).plus(t.now())));
  }

  private static double[] walk(KernelProgram program, double[] start) {
    Map<Sequence, List<double[]>> history = new HashMap<>();
    for (Update update : program.updates()) {
      history.put(
          update.sequence(), new ArrayList<>(List.of(Walker.value(update.first(), in -> start))));
    }
    double[] output = {};
    for (int step = 0; step < STEPS; step++) {
      int k = step;
      Function<Node, double[]> leaves =
          leaf ->
              switch (leaf.op()) {
                case STEP -> new double[] {k};
                case PAST -> history.get(leaf.sequence()).get(Math.max(0, k - leaf.index()));
                default -> start;
              };
      output = Walker.value(program.outputs().get(0), leaves);
      program.updates().forEach(u -> history.get(u.sequence()).add(Walker.value(u.next(), leaves)));
    }
    return output;
  }

  @Test
  void aGraphFarPastTheLimitOnMethodSizeCompiles() {
    int dim = 20_000;
    Node x = Node.input(dim);
    Node sum = Node.ZERO;
    double[] point = new double[dim];
    for (int i = 0; i < dim; i++) {
      sum = sum.plus(x.element(i).times(2));
      point[i] = i;
    }
    assertThat(new CompiledFunction(x, sum).apply(point, BUDGET))
        .containsExactly(dim * (dim - 1.0));
  }

  @Property(tries = 30, seed = "2")
  void aTotalAddsUpAllStepsSinceTheStart(@ForAll long seed) {
    Random random = new Random(seed);
    int dim = 1 + random.nextInt(random.nextBoolean() ? 3 : 45);
    int paths = new int[] {1, 8, 64}[random.nextInt(3)];
    Node x = Node.input(dim);
    KernelProgram program =
        new KernelProgram(List.of(x), List.of(), List.of(), List.of(x.times(Node.STEP).sum()));
    Kernel kernel = new Kernel(new KernelPlan(program, paths, BUDGET), BUDGET);
    for (int round = 0; round < 2; round++) {
      kernel.input(x).write(paths - 1, IntStream.rangeClosed(1, dim).asDoubleStream().toArray());
      kernel.start();
      kernel.advance(STEPS);
      assertThat(kernel.total(0, paths - 1)).isEqualTo(dim * (dim + 1) * STEPS * (STEPS - 1) / 4.0);
      kernel.useVectors();
    }
  }

  @Test
  void anEmptySliceSumsToZero() {
    Node x = Node.input(1);
    Node f = x.slice(1, 1).map(Op.EXP).sum().plus(x.element(0));
    assertThat(new CompiledFunction(x, f).apply(new double[] {3}, BUDGET)).containsExactly(3);
  }
}
