package dev.mom.certificate.sdp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mom.certificate.sdp.SparseProgram.Product;
import dev.mom.certificate.sdp.SparseProgram.Unknown;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SparseSolverTest {
  private static final SparseVector NONE = SparseVector.of();

  private static Product entry(int block, double weight, int i, int j) {
    return new Product(
        block,
        weight,
        new SparseVector(new int[] {i}, new double[] {1}),
        new SparseVector(new int[] {j}, new double[] {1}));
  }

  private static SparseSolver solve(SparseProgram program) {
    SparseSolver solver =
        new SparseSolver(program, Iterate.central(program, 1, 1), Budget.unlimited());
    boolean moving = true;
    while (moving && solver.gap() > 1e-10) {
      moving = solver.step();
    }
    return solver;
  }

  /** Lovasz's number of an odd cycle is n cos(pi / n) / (1 + cos(pi / n)). */
  @Test
  void findsLovaszsNumberOfOddCycles() {
    for (int n = 5; n <= 31; n += 2) {
      SparseVector ones = SparseVector.of(DoubleStream.generate(() -> 1).limit(n).toArray());
      List<Product> identity = new ArrayList<>();
      List<Unknown> unknowns = new ArrayList<>();
      for (int i = 0; i < n; i++) {
        identity.add(entry(0, 1, i, i));
        unknowns.add(new Unknown(0, true, List.of(entry(0, 1, i, (i + 1) % n)), NONE));
      }
      unknowns.add(new Unknown(1, true, identity, NONE));
      List<Product> constant = List.of(new Product(0, -1, ones, ones));
      double cos = Math.cos(Math.PI / n);
      assertEquals(
          n * cos / (1 + cos),
          solve(new SparseProgram(List.of(n), constant, unknowns, List.of())).cost(),
          1e-8);
    }
  }

  /** With x y >= 1, y z >= 4 and y = 2, the least x + z is 5 / 2. */
  @Test
  void takesSeveralBlocksAndRepeatedEquations() {
    List<Unknown> unknowns =
        List.of(
            new Unknown(1, false, List.of(entry(0, 1, 0, 0)), NONE),
            new Unknown(
                0, true, List.of(entry(0, 1, 1, 1), entry(1, 1, 0, 0)), SparseVector.of(1, 3)),
            new Unknown(1, false, List.of(entry(1, 1, 1, 1)), NONE));
    List<Product> constant = List.of(entry(0, 2, 0, 1), entry(1, 4, 0, 1));
    SparseSolver solver =
        solve(new SparseProgram(List.of(2, 2), constant, unknowns, List.of(2.0, 6.0)));
    assertArrayEquals(new double[] {0.5, 2, 2}, solver.iterate().unknowns, 1e-7);
  }

  /** A solution and a dual with product 0 are chosen first, and the program is made to fit. */
  @Test
  void findsPlantedSolutions() {
    Random random = new Random(7);
    for (int trial = 0; trial < 20; trial++) {
      int size = 2 + random.nextInt(8);
      double[][] dual = new double[size][size];
      List<Product> constant = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        dual[i][i] = i % 2;
        constant.add(entry(0, 1 - i % 2, i, i));
      }
      List<Unknown> unknowns = new ArrayList<>();
      double least = 0;
      double target = 0;
      for (int k = 0; k < 2 * size; k++) {
        double x = k % 2 * random.nextDouble();
        SparseVector left = SparseVector.of(random.doubles(size, -1, 1).toArray());
        SparseVector right = SparseVector.of(random.doubles(size, -1, 1).toArray());
        Product product = new Product(0, 1, left, right);
        double share = random.nextDouble();
        double cost = product.dot(dual) + share + (x == 0 ? 1 : 0);
        unknowns.add(new Unknown(cost, false, List.of(product), SparseVector.of(share)));
        constant.add(new Product(0, -x, left, right));
        least += cost * x;
        target += share * x;
      }
      SparseProgram program = new SparseProgram(List.of(size), constant, unknowns, List.of(target));
      assertEquals(least, solve(program).cost(), 1e-7);
    }
  }

  /** The largest t for which [2 1; 1 2] - t I and 5 - t are not negative is 1. */
  @Test
  void denseColumnsTakeTheSameIteration() {
    ConeLayout layout = new ConeLayout(new int[] {2}, 1);
    double[][] columns = {ShortVectors.times(-1, layout.identity())};
    double[] slack = {2, Math.sqrt(2), 2, 5};
    InteriorPoint path =
        new InteriorPoint(layout, slack, columns, new double[] {1}, 1, Budget.unlimited());
    boolean moving = true;
    while (moving && path.gap() > 1e-12) {
      moving = path.step();
    }
    assertEquals(1, path.value(), 1e-10);
  }
}
