package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.RowPass;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/** A symmetric matrix that is given by its entries, dense or sparse. It may be indefinite. */
public final class SymmetricMatrix implements SemidefiniteOperator {
  /** Up to this size, the whole spectrum takes a fraction of a second. */
  private static final int SMALL = 512;

  /** A factorization of about a second. */
  private static final double CHEAP_WORK = 2e9;

  /** One of about a millisecond. A longer one is saved by solving with the spectrum's reduction. */
  private static final double TRIFLING_WORK = 2e6;

  private final Matrix matrix;
  private final String argument;
  private final int size;
  private final double[] diagonal;

  /** Gershgorin's bounds on the spectrum. */
  private final double floor;

  private final double ceiling;

  private final Lazy<Boolean> single;

  /** Whether some eigenvalue is below 0 by more than the rounding of doubles. */
  private final boolean negative;

  private final boolean indefinite;

  private final Lazy<SymmetricEigen> reduced = new Lazy<>(this::reduce);
  private final Lazy<double[]> eigenvalues = new Lazy<>(b -> rounded(decompose(false, b)).values());
  private final Lazy<Eigensystem> eigensystem = new Lazy<>(b -> rounded(decompose(true, b)));
  private final Lazy<Double> smallest = new Lazy<>(this::findSmallest);
  private final Lazy<Double> largest = new Lazy<>(this::findLargest);

  /**
   * Refuses a matrix that is not symmetric to rounding. In a large matrix, a negative eigenvalue
   * very close to 0 may come to light only when the smallest is asked for, and is then refused.
   *
   * @param argument the name that a refusal blames
   */
  public SymmetricMatrix(Matrix given, String argument, Budget budget) {
    this(given, argument, new Lazy<>(each -> SinglePrecision.holds(given, each)), budget);
  }

  private SymmetricMatrix(Matrix given, String argument, Lazy<Boolean> single, Budget budget) {
    this.matrix = Symmetry.enforce(given, argument, budget);
    this.single = single;
    this.argument = argument;
    size = matrix.rows();
    diagonal = Matrices.allocate(1, size, budget);
    Arrays.setAll(diagonal, i -> matrix.get(i, i));
    double[] radii = radii(budget);
    double low = Double.POSITIVE_INFINITY;
    double high = 0;
    for (int i = 0; i < size; i++) {
      low = Math.min(low, diagonal[i] - radii[i]);
      high = Math.max(high, diagonal[i] + radii[i]);
    }
    ceiling = high;
    floor = Math.max(low, 0);
    negative = low < -4 * EPSILON * high && findsNegativeEigenvalue(budget);
    indefinite = negative && !(single.get(budget) && isNearlySemidefinite(budget));
  }

  /** Each row's sum of absolute entries off the diagonal. */
  private double[] radii(Budget budget) {
    double[] radii = Matrices.allocate(1, size, budget);
    if (matrix instanceof DenseMatrix dense) {
      // The columns have the same sums, and adding whole rows does not wait for each addition.
      double[] row = new double[size];
      for (int i = 0; i < size; i++) {
        budget.poll();
        System.arraycopy(dense.entries(), i * size, row, 0, size);
        row[i] = 0;
        for (int j = 0; j < row.length; j++) {
          radii[j] += Math.abs(row[j]);
        }
      }
    } else {
      matrix.forEachStored(budget, (i, j, entry) -> radii[i] += i == j ? 0 : Math.abs(entry));
    }
    return radii;
  }

  /** Whether an eigenvalue is further below 0 than the precision of the entries explains. */
  public boolean isIndefinite() {
    return indefinite;
  }

  /** The matrix, exactly symmetric. */
  public Matrix matrix() {
    return matrix;
  }

  /** A dense matrix is reduced in the time of the few hundred products that Lanczos would take. */
  private boolean isCheapToReduce() {
    return size <= SMALL || (matrix instanceof DenseMatrix && size <= Eigensystem.LARGEST);
  }

  private boolean hasCheapSpectrum(Budget budget) {
    return size <= SMALL || (isCheapToReduce() && !hidesSmallEigenvalues(reduced.get(budget)));
  }

  private boolean findsNegativeEigenvalue(Budget budget) {
    if (isCheapToReduce()) {
      SymmetricEigen eigen = reduced.get(budget);
      return eigen.smallest() < -rounding(eigen);
    }
    EnvelopeCholesky envelope = new EnvelopeCholesky(matrix, budget);
    if (envelope.isAffordable() && envelope.work() <= CHEAP_WORK) {
      return envelope.factor(-rounding(ceiling), budget).isEmpty();
    }
    Lanczos lanczos = lanczos(budget);
    return lanczos.surveyLowEnd() < -lanczos.rounding();
  }

  /** Raising the diagonal by a share of itself judges each row on its own scale. */
  private boolean isNearlySemidefinite(Budget budget) {
    Matrix raised =
        SinglePrecision.withRaisedDiagonal(matrix, SinglePrecision.tolerance(size), budget);
    return !new SymmetricMatrix(raised, argument, new Lazy<>(each -> false), budget).indefinite;
  }

  private double rounding(double norm) {
    return 4 * Math.sqrt(size) * EPSILON * norm;
  }

  private double rounding(SymmetricEigen eigen) {
    return rounding(Math.max(eigen.largest(), -eigen.smallest()));
  }

  /** The smallest eigenvalue of a large matrix that was taken as semidefinite, and is not quite. */
  private double barelyNegative(Budget budget) {
    if (single.get(budget)) {
      return 0;
    }
    throw Refusal.ofArgument(
        argument, "the matrix is indefinite: it has a negative eigenvalue very close to 0");
  }

  @Override
  public double smallest(Budget budget) {
    return hasCheapSpectrum(budget) ? eigenvalues(budget)[0] : smallest.get(budget);
  }

  @Override
  public double largest(Budget budget) {
    return hasCheapSpectrum(budget) ? eigenvalues(budget)[size - 1] : largest.get(budget);
  }

  @Override
  public double[] eigenvalues(Budget budget) {
    return eigenvalues.get(budget);
  }

  @Override
  public Eigenbasis eigenbasis(Budget budget) {
    // Vectors that are written out rotate several times as fast, and small ones cost little.
    SymmetricEigen eigen = reduced.get(budget);
    return size <= SMALL || hidesSmallEigenvalues(eigen) ? eigensystem.get(budget) : eigen;
  }

  private SymmetricEigen reduce(Budget budget) {
    if (size > Eigensystem.LARGEST) {
      throw Eigensystem.tooLarge("a " + size + " x " + size + " matrix");
    }
    return new SymmetricEigen(new MatrixView(Matrices.dense(matrix, budget)), budget);
  }

  /** Whether the entries fix the small eigenvalues to more digits than the reduction keeps. */
  private boolean hidesSmallEigenvalues(SymmetricEigen eigen) {
    return eigen.smallest() >= -rounding(eigen) && !eigen.isWellConditioned() && isGraded();
  }

  private Eigensystem decompose(boolean withVectors, Budget budget) {
    SymmetricEigen eigen = reduced.get(budget);
    if (hidesSmallEigenvalues(eigen)) {
      Optional<double[][]> factor = PivotedCholesky.factor(rows(budget), budget);
      if (factor.isPresent()) {
        return GramEigen.of(factor.get(), size, withVectors, budget);
      }
    }
    Eigensystem system = eigen.system(withVectors, budget);
    double rounding = rounding(eigen);
    double[] values = system.values();
    Arrays.setAll(values, i -> Math.abs(values[i]) <= rounding ? 0 : values[i]);
    return system;
  }

  /** Where rounding has put eigenvalues below 0, they are 0, and so are those just as far above. */
  private Eigensystem rounded(Eigensystem system) {
    if (indefinite || system.smallest() >= 0) {
      return system;
    }
    double noise = -2 * system.smallest();
    return new Eigensystem(
        Arrays.stream(system.values()).map(value -> value <= noise ? 0 : value).toArray(),
        system.vectors());
  }

  /** Only where the diagonal varies do the entries fix an eigenvalue below rounding level. */
  private boolean isGraded() {
    double top = Vectors.largest(diagonal);
    return Arrays.stream(diagonal).anyMatch(entry -> entry > 0 && entry < 1e-3 * top);
  }

  private double[][] rows(Budget budget) {
    budget.reserve(8L * size * size);
    double[][] rows = new double[size][];
    Arrays.setAll(rows, matrix::row);
    return rows;
  }

  private LinearMap product(Budget budget) {
    RowPass pass = new RowPass(matrix, budget);
    return (x, out) -> pass.times(x, 0, out, 0);
  }

  private Lanczos lanczos(Budget budget) {
    return new Lanczos(size, product(budget), 2.0 * matrix.stored(), budget);
  }

  private double findLargest(Budget budget) {
    return indefinite ? extreme(1, budget) : lanczos(budget).upperBound(ceiling);
  }

  /**
   * The largest eigenvalue for the sign 1, or the smallest for -1. It errs away from the others.
   */
  private double extreme(int sign, Budget budget) {
    double[] sums = new double[size];
    matrix.forEachStored(budget, (row, column, entry) -> sums[row] += Math.abs(entry));
    double shift = Vectors.largest(sums);
    LinearMap product = product(budget);
    LinearMap shifted =
        (x, out) -> {
          product.apply(x, out);
          Vectors.addScaled(shift, x, Vectors.scale(sign, out));
        };
    Lanczos lanczos = new Lanczos(size, shifted, 2.0 * matrix.stored(), budget);
    return sign * (lanczos.upperBound(2 * shift) - shift);
  }

  private double findSmallest(Budget budget) {
    if (negative) {
      return indefinite ? extreme(-1, budget) : 0;
    }
    EnvelopeCholesky envelope = new EnvelopeCholesky(matrix, budget);
    boolean direct = envelope.isAffordable();
    if (direct && envelope.work() <= CHEAP_WORK / 10) {
      return smallestByInverse(envelope, budget);
    }
    OptionalDouble bound =
        lanczos(budget).lowerBound(floor, direct ? envelope.work() : Lanczos.MOST_WORK);
    if (direct && bound.orElse(0) < 1e-7 * ceiling) {
      return smallestByInverse(envelope, budget);
    }
    if (bound.orElse(0) < 0) {
      return barelyNegative(budget);
    }
    return bound.isEmpty() && floor > 0 ? floor : bound.orElseThrow(Lanczos::outOfReach);
  }

  /** The inverse's largest eigenvalue stands clear of the rest, the more so after a shift. */
  private double smallestByInverse(EnvelopeCholesky envelope, Budget budget) {
    double shift = Math.max(0, floor - rounding(ceiling));
    Optional<EnvelopeCholesky.Factor> found = envelope.factor(shift, budget);
    if (found.isEmpty()) {
      return envelope.factor(-rounding(ceiling), budget).isEmpty() ? barelyNegative(budget) : shift;
    }
    EnvelopeCholesky.Factor factor = found.get();
    Lanczos inverse = new Lanczos(size, factor::solve, factor.solveCost(), budget);
    double above = 1 / inverse.upperBound(Double.POSITIVE_INFINITY);
    if (shift > 0 || above > rounding(ceiling)) {
      return shift + above;
    }
    // So small an eigenvalue is real only if it is large beside the rows that its vector meets.
    double[] vector = new double[size];
    factor.solve(Lanczos.randomUnitVector(size), vector);
    double met = 0;
    for (int i = 0; i < size; i++) {
      met += diagonal[i] * vector[i] * vector[i];
    }
    return above > 16 * EPSILON * met / Vectors.dot(vector, vector) ? above : 0;
  }

  /** An x that the matrix maps to b, if there is one and it can be found. */
  public Optional<double[]> solve(double[] b, Budget budget) {
    EnvelopeCholesky envelope = new EnvelopeCholesky(matrix, budget);
    if (envelope.work() > TRIFLING_WORK
        && isCheapToReduce()
        && reduced.get(budget).isWellConditioned()) {
      return Optional.of(refined(side -> reduced.get(budget).solve(side, budget), b, budget));
    }
    if (!envelope.isAffordable() || envelope.work() > CHEAP_WORK) {
      Optional<double[]> solution = iterate(b, budget);
      if (solution.isPresent() || !envelope.isAffordable()) {
        return solution;
      }
    }
    Optional<EnvelopeCholesky.Factor> factor =
        smallest(budget) > 0 ? envelope.factor(0, budget) : Optional.empty();
    if (factor.isEmpty()) {
      return size <= SMALL ? solveByModes(b, budget) : iterate(b, budget);
    }
    UnaryOperator<double[]> solver =
        side -> {
          double[] x = new double[size];
          factor.get().solve(side, x);
          return x;
        };
    return Optional.of(refined(solver, b, budget));
  }

  /** One refinement removes what square roots and reflections add to the error. */
  private double[] refined(UnaryOperator<double[]> solver, double[] b, Budget budget) {
    double[] x = solver.apply(b);
    double[] residual = Matrices.times(matrix, x, budget);
    Vectors.addScaled(-1, b, residual);
    Vectors.addScaled(-1, solver.apply(residual), x);
    return x;
  }

  private Optional<double[]> iterate(double[] b, Budget budget) {
    double[] scales = Arrays.stream(diagonal).map(entry -> entry > 0 ? entry : 1).toArray();
    return ConjugateGradient.solve(product(budget), 2.0 * matrix.stored(), b, scales, budget);
  }

  private Optional<double[]> solveByModes(double[] b, Budget budget) {
    Eigensystem system = eigensystem.get(budget);
    double[] components = system.toModes(b, budget);
    double noise = (negative ? SinglePrecision.tolerance(size) : 1e-11) * Vectors.largest(b);
    for (int i = 0; i < size; i++) {
      double eigenvalue = system.values()[i];
      if (eigenvalue == 0 && Math.abs(components[i]) > noise) {
        return Optional.empty();
      }
      components[i] = eigenvalue == 0 ? 0 : components[i] / eigenvalue;
    }
    return Optional.of(system.fromModes(components, budget));
  }
}
