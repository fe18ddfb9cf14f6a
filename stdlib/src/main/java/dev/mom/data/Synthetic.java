package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.CombinationSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.jspecify.annotations.Nullable;

/** Makes up data with a known truth. The same seed and calls give the same data. */
public final class Synthetic {
  /** A chosen condition number costs factorizations of this order, which cannot be stopped. */
  private static final int MAX_CONDITIONED_DIM = 1000;

  /** Rows that are multiplied at a time, so that the data needs no second copy. */
  private static final int BAND_ROWS = 256;

  private final UniformRandomProvider random;
  private final ZigguratSampler.NormalizedGaussian normal;
  private final Budget budget;

  public Synthetic(long seed, Budget budget) {
    this.random = RandomSource.XO_SHI_RO_256_PP.create(seed);
    this.normal = ZigguratSampler.NormalizedGaussian.of(random);
    this.budget = budget;
  }

  /**
   * Targets X w + noise * N(0, 1), for weights w that are standard normal where they are not zero.
   *
   * @param kappa if given, the eigenvalues of X'X / rows are log-spaced from 1 / kappa to 1;
   *     otherwise X is standard normal
   */
  public Dataset regression(int rows, int dim, @Nullable Double kappa, double noise, int nonzeros) {
    requirePositive("rows", rows);
    requirePositive("dim", dim);
    requireNoise(noise);
    if (nonzeros < 1 || nonzeros > dim) {
      throw Refusal.ofArgument("nonzeros", "nonzeros must be from 1 to dim, which is " + dim);
    }
    double[] features = normals(rows, dim);
    if (kappa != null) {
      condition(DMatrixRMaj.wrap(rows, dim, features), kappa);
    }
    double[] truth = new double[dim];
    for (int column : new CombinationSampler(random, dim, nonzeros).sample()) {
      truth[column] = normal.sample();
    }
    double[] targets = normals(rows, 1);
    for (int row = 0; row < rows; row++) {
      Preparation.pollAt(row, dim, budget);
      targets[row] = noise * targets[row] + dot(features, row * dim, truth, 0, dim);
    }
    return new Dataset(new DenseMatrix(rows, dim, features), targets).withTruth(truth);
  }

  /** The same data with the signs of its targets as labels, +1 and -1. */
  public static Dataset labelled(Dataset data) {
    double[] labels = Arrays.stream(data.targets()).map(target -> target > 0 ? 1 : -1).toArray();
    return new Dataset(data.features(), labels).withTruth(data.truth());
  }

  /**
   * Three columns: users and items, counted from 0 and never paired twice, and their ratings. These
   * are entries of variance 1 from a matrix of the given rank, plus noise * N(0, 1).
   */
  public double[][] ratings(int users, int items, int count, int rank, double noise) {
    requirePositive("users", users);
    requirePositive("items", items);
    requirePositive("rank", rank);
    requireNoise(noise);
    long pairs = (long) users * items;
    if (count < 1 || count > pairs) {
      throw Refusal.ofArgument("count", "count must be from 1 to users * items, which is " + pairs);
    }
    double[] tastes = normals(users, rank);
    double[] traits = normals(items, rank);
    long[] chosen = distinct(count, pairs);
    double[][] columns = new double[3][count];
    for (int row = 0; row < count; row++) {
      Preparation.pollAt(row, rank, budget);
      int user = (int) (chosen[row] / items);
      int item = (int) (chosen[row] % items);
      double rating = dot(tastes, user * rank, traits, item * rank, rank) / Math.sqrt(rank);
      columns[0][row] = user;
      columns[1][row] = item;
      columns[2][row] = rating + noise * normal.sample();
    }
    return columns;
  }

  /** Floyd's sampling, since the library's samplers list the whole range. In rising order. */
  private long[] distinct(int count, long range) {
    budget.reserve(count * 96L);
    Set<Long> chosen = new HashSet<>();
    for (long top = range - count; top < range; top++) {
      Preparation.pollAt(chosen.size(), 1, budget);
      if (!chosen.add(random.nextLong(top + 1))) {
        chosen.add(top);
      }
    }
    return chosen.stream().mapToLong(Long::longValue).sorted().toArray();
  }

  /** Whitens the features, then stretches them along random directions. */
  private void condition(DMatrixRMaj features, double kappa) {
    int dim = features.numCols;
    if (!(kappa >= 1 && kappa <= 1e16) || (dim == 1 && kappa != 1)) {
      throw Refusal.ofArgument("kappa", "kappa must be from 1 to 1e16, and 1 for a single feature");
    }
    if (features.numRows < dim || dim > MAX_CONDITIONED_DIM) {
      throw Refusal.ofArgument(
          "kappa",
          "a chosen kappa needs dim to be at most rows, and at most " + MAX_CONDITIONED_DIM);
    }
    DMatrixRMaj rotation = DMatrixRMaj.wrap(dim, dim, normals(dim, dim));
    whiten(rotation);
    for (int at = 0; at < dim; at++) {
      double stretch = StrictMath.pow(kappa, -0.5 * at / Math.max(1, dim - 1)) / Math.sqrt(dim);
      for (int column = 0; column < dim; column++) {
        rotation.data[at * dim + column] *= stretch;
      }
    }
    whiten(features);
    transformRows(features, rotation);
  }

  /** Makes X'X / rows the identity, by Cholesky QR. Its second round removes the first's error. */
  private void whiten(DMatrixRMaj matrix) {
    int dim = matrix.numCols;
    for (int round = 0; round < 2; round++) {
      DMatrixRMaj gram = new DMatrixRMaj(dim, dim);
      for (int start = 0; start < matrix.numRows; start += BAND_ROWS) {
        Matrix band = band(matrix, start);
        Vectors.addScaled(
            1.0 / matrix.numRows, product(Matrices.transpose(band, budget), band), gram.data);
      }
      var cholesky = DecompositionFactory_DDRM.chol(dim, false);
      if (!cholesky.decompose(gram)) {
        throw Refusal.ofArgument("seed", "this seed gives dependent features; choose another");
      }
      DMatrixRMaj inverse = cholesky.getT(null);
      CommonOps_DDRM.invert(inverse);
      transformRows(matrix, inverse);
    }
  }

  private void transformRows(DMatrixRMaj matrix, DMatrixRMaj factor) {
    Matrix right = new DenseMatrix(factor.numRows, factor.numCols, factor.data);
    for (int start = 0; start < matrix.numRows; start += BAND_ROWS) {
      double[] rows = product(band(matrix, start), right);
      System.arraycopy(rows, 0, matrix.data, start * matrix.numCols, rows.length);
    }
  }

  private Matrix band(DMatrixRMaj matrix, int start) {
    int end = Math.min(matrix.numRows, start + BAND_ROWS);
    int dim = matrix.numCols;
    return new DenseMatrix(
        end - start, dim, Arrays.copyOfRange(matrix.data, start * dim, end * dim));
  }

  private double[] product(Matrix left, Matrix right) {
    return Matrices.dense(Matrices.times(left, right, budget), budget).entries();
  }

  private double[] normals(int rows, int columns) {
    double[] values = DataLimits.allocate(rows, columns, budget);
    for (int at = 0; at < values.length; at++) {
      if (at % 65_536 == 0) {
        budget.poll();
      }
      values[at] = normal.sample();
    }
    return values;
  }

  private static double dot(
      double[] left, int leftStart, double[] right, int rightStart, int length) {
    double sum = 0;
    for (int at = 0; at < length; at++) {
      sum += left[leftStart + at] * right[rightStart + at];
    }
    return sum;
  }

  private static void requirePositive(String name, int value) {
    if (value < 1) {
      throw Refusal.ofArgument(name, name + " must be at least 1");
    }
  }

  private static void requireNoise(double noise) {
    if (!(noise >= 0 && noise <= 1e100)) {
      throw Refusal.ofArgument("noise", "noise is a standard deviation, from 0 to 1e100");
    }
  }
}
