package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A tridiagonal matrix's eigenvectors by Cuppen's divide and conquer. The matrix is two halves plus
 * a term of rank one, so its eigenvectors are combinations of theirs: a matrix product.
 */
final class DivideAndConquerEigen {
  private static final int LARGEST_UNSPLIT = 32;

  /** Which halves a vector has entries in. Sorted like this, the vectors of each are adjacent. */
  private enum Reach {
    FIRST,
    BOTH,
    SECOND
  }

  private static final class Mode {
    final double[] vector;
    double value;

    /** Its component of the unit vector of the rank-one term. */
    double weight;

    Reach reach;

    Mode(double value, double[] vector, double weight, Reach reach) {
      this.value = value;
      this.vector = vector;
      this.weight = weight;
      this.reach = reach;
    }
  }

  private final double[] diagonal;
  private final double[] beside;
  private final double negligible;

  private DivideAndConquerEigen(double[] diagonal, double[] beside) {
    this.diagonal = diagonal.clone();
    this.beside = beside;
    negligible = EPSILON * Math.max(Vectors.largest(diagonal), Vectors.largest(beside));
  }

  /** For a matrix whose largest entries are not far from 1. */
  static Eigensystem of(double[] diagonal, double[] beside, Budget budget) {
    return new DivideAndConquerEigen(diagonal, beside).solve(0, diagonal.length, budget);
  }

  private Eigensystem solve(int from, int to, Budget budget) {
    if (to - from <= LARGEST_UNSPLIT) {
      return byRotations(from, to, budget);
    }
    int[] cuts = {from, (from + to) / 2, to};
    double coupling = beside[cuts[1] - 1];
    diagonal[cuts[1] - 1] -= Math.abs(coupling);
    diagonal[cuts[1]] -= Math.abs(coupling);
    budget.reserve(8L * (to - from) * (to - from));
    Mode[] modes = new Mode[to - from];
    Budget shared = budget.withThreads((budget.threads() + 1) / 2);
    ParallelTasks.run(
        budget.threads(),
        2,
        () ->
            side -> {
              Eigensystem half = solve(cuts[side], cuts[side + 1], shared);
              int size = half.values().length;
              int at = cuts[side] - from;
              for (int i = 0; i < size; i++) {
                double[] own = half.vectors()[i];
                double[] vector = new double[modes.length];
                System.arraycopy(own, 0, vector, at, size);
                double end = side == 0 ? own[size - 1] : Math.copySign(1, coupling) * own[0];
                Reach reach = side == 0 ? Reach.FIRST : Reach.SECOND;
                modes[at + i] = new Mode(half.values()[i], vector, end / Math.sqrt(2), reach);
              }
            });
    Arrays.sort(modes, Comparator.comparingDouble(mode -> mode.value));
    return join(modes, 2 * Math.abs(coupling), cuts[1] - from, budget);
  }

  private Eigensystem byRotations(int from, int to, Budget budget) {
    double[] values = Arrays.copyOfRange(diagonal, from, to);
    double[] couplings = Arrays.copyOf(Arrays.copyOfRange(beside, from, to - 1), to - from);
    // Squares of what is far below the whole matrix's rounding would underflow.
    Arrays.setAll(couplings, i -> Math.abs(couplings[i]) <= negligible / 16 ? 0 : couplings[i]);
    double[][] basis = new double[to - from][to - from];
    for (int i = 0; i < basis.length; i++) {
      basis[i][i] = 1;
    }
    SymmetricEigen.diagonalize(
        values,
        couplings,
        (row, cos, sin) -> Vectors.rotate(cos, sin, basis[row], basis[row + 1]),
        budget);
    return new Eigensystem(values, basis);
  }

  /**
   * Deflation: picks the eigenpairs that the rank-one term changes. Two with nearly equal values
   * are rotated so that it changes only one.
   */
  private Mode[] moved(Mode[] modes, double strength) {
    Mode[] moved = new Mode[modes.length];
    int count = 0;
    for (Mode mode : modes) {
      if (strength * Math.abs(mode.weight) <= negligible) {
        mode.weight = 0;
        continue;
      }
      if (count > 0 && absorbs(mode, moved[count - 1])) {
        count--;
      }
      moved[count++] = mode;
    }
    return Arrays.copyOf(moved, count);
  }

  /** Turns two modes so that the lower has no weight, if that leaves them uncoupled. */
  private boolean absorbs(Mode upper, Mode lower) {
    double length = Math.sqrt(upper.weight * upper.weight + lower.weight * lower.weight);
    double cos = upper.weight / length;
    double sin = lower.weight / length;
    double gap = upper.value - lower.value;
    if (Math.abs(gap * cos * sin) > negligible) {
      return false;
    }
    Vectors.rotate(cos, sin, lower.vector, upper.vector);
    lower.value += gap * sin * sin;
    upper.value -= gap * sin * sin;
    lower.weight = 0;
    upper.weight = length;
    upper.reach = upper.reach == lower.reach ? upper.reach : Reach.BOTH;
    return true;
  }

  private Eigensystem join(Mode[] modes, double strength, int middle, Budget budget) {
    Mode[] moved = moved(modes, strength);
    int size = modes.length;
    int count = moved.length;
    SecularEquation equation =
        new SecularEquation(
            Arrays.stream(moved).mapToDouble(mode -> mode.value).toArray(),
            Arrays.stream(moved).mapToDouble(mode -> mode.weight).toArray(),
            strength,
            budget);
    int[] order =
        Arrays.stream(Reach.values())
            .flatMapToInt(reach -> IntStream.range(0, count).filter(i -> moved[i].reach == reach))
            .toArray();
    double[][] old = Arrays.stream(order).mapToObj(i -> moved[i].vector).toArray(double[][]::new);
    int endOfFirst = (int) Arrays.stream(moved).filter(mode -> mode.reach != Reach.SECOND).count();
    int startOfSecond =
        (int) Arrays.stream(moved).filter(mode -> mode.reach == Reach.FIRST).count();
    budget.reserve(8L * count * (count + size));
    double[][] mixes = equation.vectors(order);
    double[] values = new double[size];
    double[][] vectors = new double[size][];
    for (int i = 0; i < count; i++) {
      values[i] = equation.root(i);
      vectors[i] = new double[size];
    }
    TiledProduct.add(
        new MatrixView(mixes, endOfFirst),
        new MatrixView(old, 0, endOfFirst, 0, middle),
        new MatrixView(vectors, 0, count, 0, middle),
        budget);
    TiledProduct.add(
        new MatrixView(mixes, 0, count, startOfSecond, count),
        new MatrixView(old, startOfSecond, count, middle, size),
        new MatrixView(vectors, 0, count, middle, size),
        budget);
    int next = count;
    for (Mode mode : modes) {
      if (mode.weight == 0) {
        values[next] = mode.value;
        vectors[next++] = mode.vector;
      }
    }
    return new Eigensystem(values, vectors);
  }
}
