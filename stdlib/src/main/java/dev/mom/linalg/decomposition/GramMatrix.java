package dev.mom.linalg.decomposition;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.RowPass;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * X'X / n plus a ridge, for n rows X with targets y. Unless X is well conditioned, it works on X
 * itself or its QR factor, as forming X'X would lose half the digits of its small eigenvalues.
 */
public final class GramMatrix implements SemidefiniteOperator {
  /** An estimate this far above its rounding error has six digits, and needs no factorization. */
  private static final double WELL_ABOVE_ROUNDING = 1e6;

  /** Up to this many columns, a factorization costs no more than an iteration's passes. */
  private static final int NARROW = 256;

  private static final double CHEAP_WORK = 2e9;
  private static final double MOST_WORK = 1e11;
  private static final long MOST_FACTOR_ENTRIES = 1 << 25;

  private static final double WELL_CONDITIONED = 1e4;

  /** On fewer entries than this, reflections take no time that is worth saving. */
  private static final int FEW_ENTRIES = 2048;

  /** A sum of such squares is still a double, and so is its inverse. */
  private static final double LARGEST_ENTRY = 1e150;

  private final Matrix features;
  private final double[] targets;
  private final double ridge;
  private final int rows;
  private final int columns;

  private final Lazy<Optional<NormalEquations>> normal = new Lazy<>(this::findNormalEquations);
  private final Lazy<double[][]> triangle = new Lazy<>(this::findTriangle);
  private final Lazy<ReducedSystem> reduced = new Lazy<>(this::reduce);
  private final Lazy<double[]> eigenvalues = new Lazy<>(this::findEigenvalues);
  private final Lazy<Eigenbasis> eigenbasis = new Lazy<>(this::findEigenbasis);
  private final Lazy<Double> smallest = new Lazy<>(this::findSmallest);
  private final Lazy<Double> largest = new Lazy<>(this::findLargest);

  public GramMatrix(Matrix features, double[] targets, double ridge) {
    this.features = features;
    this.targets = targets;
    this.ridge = ridge;
    rows = features.rows();
    columns = features.columns();
  }

  private double factorWork() {
    return (double) rows * columns * Math.min(rows, columns);
  }

  private boolean isCheap() {
    return Math.min(rows, columns) <= NARROW
        && factorWork() <= Math.max(CHEAP_WORK, (double) NARROW * features.stored())
        && isAffordable();
  }

  private boolean isAffordable() {
    long side = Math.min(rows, columns);
    return side <= Eigensystem.LARGEST
        && side * columns <= MOST_FACTOR_ENTRIES
        && factorWork() <= Math.max(MOST_WORK, (double) NARROW * features.stored());
  }

  /** Whether {@link #triangle} is cheap to find, and much cheaper to multiply by than X. */
  public boolean compresses() {
    return isCheap() && features.stored() >= Math.max(FEW_ENTRIES, 4L * columns * columns);
  }

  /** Rows [R c], which must not be changed, with |R x - c| = |X x - y| for every x. */
  public double[][] triangle(Budget budget) {
    return triangle.get(budget);
  }

  private Optional<NormalEquations> findNormalEquations(Budget budget) {
    Optional<NormalEquations> found =
        features.stored() < FEW_ENTRIES ? Optional.empty() : NormalEquations.of(features, budget);
    if (found.isEmpty()) {
      requireSquares(budget);
    }
    return found;
  }

  /** Reflections would take a column whose squares overflow or vanish for a column of zeros. */
  private void requireSquares(Budget budget) {
    double[] most = {0};
    features.forEachStored(
        budget, (row, column, entry) -> most[0] = Math.max(most[0], Math.abs(entry)));
    if (most[0] > LARGEST_ENTRY || (most[0] > 0 && most[0] < 1 / LARGEST_ENTRY)) {
      throw new Refusal(
          "the largest feature must be from 1e-150 to 1e150 in size, so that it can be squared",
          "change the data's units");
    }
  }

  private double[][] findTriangle(Budget budget) {
    return normal
        .get(budget)
        .map(equations -> equations.triangle(targets, budget))
        .orElseGet(() -> StreamingQr.triangle(rows, columns + 1, this::rowWithTarget, budget));
  }

  private double[] rowWithTarget(int row) {
    return Vectors.followedBy(features.row(row), targets[row]);
  }

  private ReducedSystem reduce(Budget budget) {
    double[][] system = new double[Math.min(rows, columns + 1)][];
    budget.reserve(8L * system.length * (columns + 1));
    if (rows > system.length) {
      Arrays.setAll(system, i -> triangle(budget)[i].clone());
    } else {
      Arrays.setAll(system, this::rowWithTarget);
    }
    return new ReducedSystem(system, rows, budget);
  }

  /** The rank of X, unless X is too large to factor. */
  public OptionalInt rank(Budget budget) {
    if (!isAffordable()) {
      return OptionalInt.empty();
    }
    boolean full = normal.get(budget).isPresent();
    return OptionalInt.of(full ? Math.min(rows, columns) : reduced.get(budget).factor().length);
  }

  @Override
  public double smallest(Budget budget) {
    return smallest.get(budget);
  }

  @Override
  public double largest(Budget budget) {
    return largest.get(budget);
  }

  @Override
  public double[] eigenvalues(Budget budget) {
    return eigenvalues.get(budget);
  }

  @Override
  public Eigenbasis eigenbasis(Budget budget) {
    return eigenbasis.get(budget);
  }

  private double[] findEigenvalues(Budget budget) {
    refuseUnless(isAffordable());
    double[] values =
        normal
            .get(budget)
            .flatMap(equations -> equations.eigenvalues(budget))
            .orElseGet(() -> decompose(false, budget).values());
    Arrays.setAll(values, i -> values[i] / rows + ridge);
    return values;
  }

  private Eigenbasis findEigenbasis(Budget budget) {
    refuseUnless(isAffordable() && columns <= Eigensystem.LARGEST);
    return decompose(true, budget);
  }

  private void refuseUnless(boolean smallEnough) {
    if (!smallEnough) {
      throw Eigensystem.tooLarge(rows + " x " + columns + " data");
    }
  }

  private Eigensystem decompose(boolean withVectors, Budget budget) {
    return GramEigen.of(reduced.get(budget).factor(), columns, withVectors, budget);
  }

  private double findLargest(Budget budget) {
    return isCheap()
        ? eigenvalues(budget)[columns - 1]
        : lanczos(budget).upperBound(Double.POSITIVE_INFINITY);
  }

  private double findSmallest(Budget budget) {
    if (rows < columns) {
      return ridge;
    }
    if (!isCheap()) {
      Lanczos lanczos = lanczos(budget);
      OptionalDouble bound = lanczos.lowerBound(ridge, isAffordable() ? factorWork() : MOST_WORK);
      if (!isAffordable()) {
        return Math.max(
            ridge, ridge > 0 ? bound.orElse(0) : bound.orElseThrow(Lanczos::outOfReach));
      }
      if (bound.orElse(0) > WELL_ABOVE_ROUNDING * lanczos.rounding()) {
        return bound.orElseThrow();
      }
    }
    return rank(budget).orElseThrow() < columns ? ridge : eigenvalues(budget)[0];
  }

  private Lanczos lanczos(Budget budget) {
    return new Lanczos(columns, product(budget), 4.0 * features.stored(), budget);
  }

  private LinearMap product(Budget budget) {
    RowPass pass = new RowPass(features, budget);
    return (x, out) -> {
      pass.weightedSums(
          1,
          (block, worker, sum) -> {
            block.dots(x, 0, block.weights());
            return 0;
          },
          out,
          0);
      Vectors.addScaled(ridge, x, Vectors.scale(1.0 / rows, out));
    };
  }

  /** The diagonal, with 1 for each 0: the scales that an iteration should divide by. */
  public double[] scales(Budget budget) {
    double[] sums = Matrices.allocate(1, columns, budget);
    if (features instanceof DenseMatrix dense) {
      // Whole rows are added in vector code.
      double[] row = new double[columns];
      for (int i = 0; i < rows; i++) {
        if (columns > NARROW || i % NARROW == 0) {
          budget.poll();
        }
        System.arraycopy(dense.entries(), i * columns, row, 0, columns);
        PivotedQr.addSquares(row, sums);
      }
    } else {
      features.forEachStored(budget, (row, column, entry) -> sums[column] += entry * entry);
    }
    Arrays.setAll(sums, j -> sums[j] + ridge > 0 ? sums[j] / rows + ridge : 1);
    return sums;
  }

  private boolean prefersIteration(Budget budget) {
    if (!isAffordable() || isCheap()) {
      return !isAffordable();
    }
    // A small condition number makes an iteration short, and as accurate as a factorization.
    // Dense rows are factored in less time than it takes to find that number.
    return factorWork() > 10 * CHEAP_WORK
        || (features instanceof SparseMatrix
            && (largest(budget) <= WELL_CONDITIONED * ridge
                || largest(budget) <= WELL_CONDITIONED * smallest(budget)));
  }

  /** The x that minimizes |X x - y|^2 / n + ridge |x|^2, if it can be found. */
  public Optional<double[]> solve(Budget budget) {
    if (prefersIteration(budget)) {
      double[] side = Vectors.scale(1.0 / rows, Matrices.times(targets, features, budget));
      // Without scaling, the iterates stay in the rows' span and tend to the shortest solution.
      double[] scales = ridge == 0 && rows < columns ? Vectors.filled(columns, 1) : scales(budget);
      Optional<double[]> solution =
          ConjugateGradient.solve(product(budget), 4.0 * features.stored(), side, scales, budget);
      if (solution.isPresent() || !isAffordable()) {
        return solution;
      }
    }
    if (rows < columns && normal.get(budget).isPresent()) {
      return normal.get(budget).map(wide -> wide.solveWide(targets, ridge * rows, budget));
    }
    return Optional.of(reduced.get(budget).solve(ridge * rows, budget));
  }
}
