package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A least-squares system [X y], reflected into as many independent rows [F c] as X has rank. Each
 * column is judged against its own length, so the rank does not depend on the columns' units.
 */
final class ReducedSystem {
  /** Up to this many unknowns, a ridge is solved for as further rows, which is most accurate. */
  private static final int FEW_UNKNOWNS = 512;

  /** An eigenvalue this large is so far above rounding that a rough estimate of it will do. */
  private static final double CLEARLY_POSITIVE = 1e-12;

  private final int unknowns;
  private final double[][] factor;
  private final double[] side;

  /** In the order of these columns, F is triangular. */
  private final int[] pivots;

  /**
   * Overwrites the rows, each of which ends with its target.
   *
   * @param summed how many rows went into these. If that is more, these must be a triangle
   */
  ReducedSystem(double[][] rows, int summed, Budget budget) {
    unknowns = rows[0].length - 1;
    double tolerance = EPSILON * (16 + 4 * Math.sqrt(summed) + Math.min(rows.length, unknowns));
    double[] lengths = Arrays.copyOf(PivotedQr.squaredLengths(rows, budget), unknowns);
    // A triangle that has full rank beyond doubt needs none of the cubic work of pivoting.
    pivots =
        rows.length < summed && new Cholesky(rows).isClearlyAbove(CLEARLY_POSITIVE, lengths, budget)
            ? IntStream.range(0, unknowns).toArray()
            : PivotedQr.reduce(rows, lengths, tolerance * tolerance, budget);
    int rank = pivots.length;
    factor = new double[rank][];
    side = new double[rank];
    for (int i = 0; i < rank; i++) {
      side[i] = rows[i][unknowns];
      factor[i] = Arrays.copyOf(rows[i], unknowns);
      rows[i] = factor[i];
    }
  }

  /** F, whose rows must not be changed. */
  double[][] factor() {
    return factor;
  }

  /** The shortest x that minimizes |F x - c|^2 + ridge |x|^2. */
  double[] solve(double ridge, Budget budget) {
    int rank = factor.length;
    if (rank == 0) {
      return new double[unknowns];
    }
    if (ridge > 0 && (rank == unknowns || unknowns <= FEW_UNKNOWNS)) {
      return solveStacked(Math.sqrt(ridge), budget);
    }
    double[] x = rank < unknowns ? solveInRowSpace(Math.sqrt(ridge), budget) : new double[unknowns];
    if (ridge == 0) {
      // Back substitution meets each row to rounding, wherever the free columns stand.
      for (int i = rank - 1; i >= 0; i--) {
        x[pivots[i]] = 0;
        x[pivots[i]] = (side[i] - Vectors.dot(factor[i], x)) / factor[i][pivots[i]];
      }
    }
    return x;
  }

  private double[] solveStacked(double root, Budget budget) {
    double[][] triangle =
        StreamingQr.triangle(
            factor.length + unknowns,
            unknowns + 1,
            i ->
                i < factor.length
                    ? Vectors.followedBy(factor[i], side[i])
                    : unit(unknowns + 1, i - factor.length, root),
            budget);
    double[] x = new double[unknowns];
    Arrays.setAll(x, i -> triangle[i][unknowns]);
    return new Cholesky(triangle).backSubstitute(x);
  }

  /** x = F'z, where (F F' + ridge) z = c. */
  private double[] solveInRowSpace(double root, Budget budget) {
    int rank = factor.length;
    double[][] triangle =
        StreamingQr.triangle(
            unknowns + rank,
            rank,
            j ->
                j < unknowns
                    ? Arrays.stream(factor).mapToDouble(row -> row[j]).toArray()
                    : unit(rank, j - unknowns, root),
            budget);
    return Vectors.combination(new Cholesky(triangle).solve(side.clone()), factor);
  }

  private static double[] unit(int length, int at, double entry) {
    double[] row = new double[length];
    row[at] = entry;
    return row;
  }
}
