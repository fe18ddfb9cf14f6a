package dev.mom.certificate.sdp;

import dev.mom.certificate.sdp.SparseProgram.Product;
import dev.mom.certificate.sdp.SparseProgram.Unknown;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;

/**
 * Solves for the Newton step of a {@link SparseProgram} by Cholesky factors of the normal
 * equations. They square the condition number, so a step that is taken is refined. The start need
 * not meet the constraints: a step removes its share of what is missing.
 */
final class SparseSystem implements NewtonSystem {
  /** Degenerate programs stall near a relative gap of 1e-5 with none, and a third gains nothing. */
  private static final int REFINEMENTS = 2;

  /** An error this small, relative to the duality gap, cannot hold the iteration back. */
  private static final double HARMLESS = 1e-4;

  final ConeLayout layout;

  private final SparseProgram program;
  private final List<Unknown> unknowns;
  private final Budget budget;
  private final int count;
  private final int blocks;

  /** Where the layout holds each unknown's sign, or -1 for a free unknown. */
  private final int[] signs;

  private final SparseVector[] equations;
  private final SchurComplement[] complements;

  /** The normal equations, with the equations' columns beside them. */
  private final double[][] normal;

  private final double[][] reduced;
  private final double[] penalties;
  private final double[] x;
  private final double[] prices;
  private final double[] move;
  private final double[] priceMove;

  /** By how much the constraints' slack exceeds the iterate's. */
  private final double[] missing;

  private double[] scaledMissing;
  private final double[][][] scalings;
  private final double[][][] transposes;
  private double[] signScales = new double[0];
  private double gap;

  SparseSystem(SparseProgram program, Iterate start, Budget budget) {
    this.program = program;
    this.budget = budget;
    layout = program.layout();
    unknowns = program.unknowns();
    count = unknowns.size();
    blocks = program.blocks().size();
    int rows = program.targets().size();
    budget.reserve((long) Double.BYTES * (count + rows) * (count + rows));
    signs = new int[count];
    double[][] byRow = new double[rows][count];
    for (int k = 0, at = layout.numbersFrom(); k < count; k++) {
      signs[k] = unknowns.get(k).free() ? -1 : at++;
      SparseVector column = unknowns.get(k).equations();
      for (int i = 0; i < column.indices.length; i++) {
        byRow[column.indices[i]][k] = column.entries[i];
      }
    }
    equations = Arrays.stream(byRow).map(SparseVector::of).toArray(SparseVector[]::new);
    complements = new SchurComplement[blocks];
    Arrays.setAll(complements, block -> new SchurComplement(unknowns, block, layout.size(block)));
    normal = new double[count][count + rows];
    reduced = new double[rows][rows];
    penalties = new double[rows];
    x = start.unknowns.clone();
    prices = start.prices.clone();
    move = new double[count];
    priceMove = new double[rows];
    scalings = new double[blocks][][];
    transposes = new double[blocks][][];
    missing = packed(matrices(x, program.constant()), x);
    ShortVectors.add(missing, -1, packed(start.slacks, x));
    scaledMissing = missing;
  }

  /** Some blocks, and a number for each unknown with a sign, as one vector. */
  double[] packed(double[][][] matrices, double[] numbers) {
    double[] vector = new double[layout.length()];
    for (int block = 0; block < blocks; block++) {
      layout.pack(matrices[block], block, vector);
    }
    for (int k = 0; k < count; k++) {
      if (signs[k] >= 0) {
        vector[signs[k]] = numbers[k];
      }
    }
    return vector;
  }

  private double[][][] unpacked(double[] vector) {
    double[][][] matrices = new double[blocks][][];
    Arrays.setAll(matrices, block -> layout.unpack(vector, block));
    return matrices;
  }

  private double[][][] matrices(double[] weights, List<Product> constant) {
    double[][][] sums = new double[blocks][][];
    Arrays.setAll(sums, block -> new double[layout.size(block)][layout.size(block)]);
    for (Product product : constant) {
      product.addTo(sums[product.block()], 1);
    }
    for (int k = 0; k < count; k++) {
      for (Product product : unknowns.get(k).products()) {
        product.addTo(sums[product.block()], weights[k]);
      }
    }
    for (double[][] sum : sums) {
      for (int i = 0; i < sum.length; i++) {
        for (int j = 0; j < i; j++) {
          sum[i][j] = (sum[i][j] + sum[j][i]) / 2;
          sum[j][i] = sum[i][j];
        }
      }
    }
    return sums;
  }

  boolean isFeasible() {
    return ShortVectors.dot(missing, missing) == 0;
  }

  /** The iterate that has this dual. */
  Iterate iterate(double[] dual) {
    double[] surpluses = new double[count];
    Arrays.setAll(surpluses, k -> signs[k] < 0 ? 0 : dual[signs[k]]);
    double[] slack = ShortVectors.add(packed(matrices(x, program.constant()), x), -1, missing);
    return new Iterate(x.clone(), surpluses, prices.clone(), unpacked(slack), unpacked(dual));
  }

  @Override
  public void rescale(Cone[] cones) {
    signScales = ((Orthant) cones[0]).scale();
    for (int block = 0; block < blocks; block++) {
      scalings[block] = ((SemidefiniteCone) cones[1 + block]).scaling();
      transposes[block] = SquareMatrices.transposed(scalings[block]);
    }
    double[] point = new double[layout.length()];
    for (Cone cone : cones) {
      cone.point(point);
    }
    gap = ShortVectors.dot(point, point);
  }

  private double signScale(int unknown) {
    return signs[unknown] < 0 ? 0 : signScales[signs[unknown] - layout.numbersFrom()];
  }

  /** A move of the slack, in the cones' coordinates. */
  private double[] scaled(double[][][] matrices, double[] numbers) {
    double[][][] images = new double[blocks][][];
    for (int block = 0; block < blocks; block++) {
      double[][] half = SquareMatrices.times(scalings[block], matrices[block]);
      images[block] = SquareMatrices.symmetricProduct(half, transposes[block]);
    }
    double[] scaled = new double[count];
    Arrays.setAll(scaled, k -> signScale(k) * numbers[k]);
    return packed(images, scaled);
  }

  @Override
  public boolean factor() {
    for (int k = 0; k < count; k++) {
      Arrays.fill(normal[k], k, normal[k].length, 0);
      normal[k][k] = signScale(k) * signScale(k);
    }
    for (int block = 0; block < blocks; block++) {
      double[][] w = SquareMatrices.symmetricProduct(transposes[block], scalings[block]);
      complements[block].addTo(normal, w, budget);
    }
    Arrays.setAll(penalties, row -> penalty(equations[row]));
    for (int row = 0; row < equations.length; row++) {
      addEquation(row);
    }
    SquareMatrices.factor(normal, budget);
    factorEquations();
    scaledMissing = isFeasible() ? missing : scaled(unpacked(missing), new double[count]);
    return true;
  }

  /** A weight for the square of an equation that swamps none of its unknowns' diagonal entries. */
  private double penalty(SparseVector equation) {
    double sum = 0;
    for (int i = 0; i < equation.indices.length; i++) {
      double diagonal = normal[equation.indices[i]][equation.indices[i]];
      sum += diagonal > 0 ? equation.entries[i] * equation.entries[i] / diagonal : 0;
    }
    return sum > 0 ? 1 / sum : 1;
  }

  /** Its square leaves the step as it is, and determines an unknown that is in no cone. */
  private void addEquation(int row) {
    SparseVector equation = equations[row];
    for (int i = 0; i < equation.indices.length; i++) {
      double[] target = normal[equation.indices[i]];
      target[count + row] = equation.entries[i];
      for (int j = i; j < equation.indices.length; j++) {
        target[equation.indices[j]] += penalties[row] * equation.entries[i] * equation.entries[j];
      }
    }
  }

  private void factorEquations() {
    double[][] solved = new double[count][];
    Arrays.setAll(solved, k -> Arrays.copyOfRange(normal[k], count, normal[k].length));
    double[] column = new double[count];
    for (int row = 0; row < reduced.length; row++) {
      for (int k = 0; k < count; k++) {
        column[k] = solved[k][row];
      }
      Arrays.fill(reduced[row], 0);
      SquareMatrices.addRows(solved, column, count, reduced[row], row, reduced.length);
    }
    SquareMatrices.factor(reduced, budget);
  }

  @Override
  public void solve(double[] target, double[] out, boolean taken) {
    Arrays.fill(move, 0);
    Arrays.fill(priceMove, 0);
    double[] slackMove = scaledMissing.clone();
    for (int round = 0; round <= (taken ? REFINEMENTS : 0); round++) {
      double[] errors = errors(ShortVectors.add(target.clone(), -1, slackMove));
      if (round > 0 && isHarmless(errors)) {
        break;
      }
      double[] change = correction(errors);
      ShortVectors.add(move, 1, change);
      ShortVectors.add(slackMove, 1, scaled(matrices(change, List.of()), change));
    }
    System.arraycopy(slackMove, 0, target, 0, target.length);
    System.arraycopy(move, 0, out, 0, count);
  }

  /**
   * What a full step to this scaled dual leaves of the dual's equations, and then the program's.
   */
  private double[] errors(double[] dual) {
    double[][][] duals = unpacked(dual);
    for (int block = 0; block < blocks; block++) {
      double[][] half = SquareMatrices.times(transposes[block], duals[block]);
      duals[block] = SquareMatrices.symmetricProduct(half, scalings[block]);
    }
    double[] newPrices = ShortVectors.add(prices.clone(), 1, priceMove);
    Iterate next = new Iterate(x, x, newPrices, duals, duals);
    double[] errors = new double[count + equations.length];
    for (int k = 0; k < count; k++) {
      errors[k] =
          (signs[k] < 0 ? 0 : signScale(k) * dual[signs[k]]) - next.surplus(unknowns.get(k));
    }
    for (int row = 0; row < equations.length; row++) {
      errors[count + row] =
          program.targets().get(row) - equations[row].dot(x) - equations[row].dot(move);
    }
    return errors;
  }

  private boolean isHarmless(double[] errors) {
    double effect = 0;
    for (int i = 0; i < errors.length; i++) {
      effect += Math.abs(errors[i]) * (1 + Math.abs(i < count ? x[i] : prices[i - count]));
    }
    return effect < HARMLESS * gap / layout.degree();
  }

  /** The unknowns' move that removes the errors. It adds the prices' move to {@link #priceMove}. */
  private double[] correction(double[] errors) {
    for (int row = 0; row < equations.length; row++) {
      equations[row].addTo(errors, penalties[row] * errors[count + row]);
    }
    SquareMatrices.forward(normal, errors);
    double[] change = Arrays.copyOfRange(errors, count, errors.length);
    SquareMatrices.solve(reduced, change);
    ShortVectors.add(priceMove, 1, change);
    for (int row = 0; row < change.length; row++) {
      errors[count + row] = -change[row];
    }
    SquareMatrices.backward(normal, errors);
    return Arrays.copyOf(errors, count);
  }

  @Override
  public void moved(double slackLength, double dualLength) {
    ShortVectors.add(x, slackLength, move);
    ShortVectors.add(prices, dualLength, priceMove);
    for (int i = 0; i < missing.length; i++) {
      missing[i] *= 1 - slackLength;
    }
  }
}
