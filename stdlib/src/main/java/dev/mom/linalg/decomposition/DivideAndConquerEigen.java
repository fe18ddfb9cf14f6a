package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * A tridiagonal matrix's eigenvectors by Cuppen's divide and conquer. The matrix is two halves plus
 * a term of rank one, so its eigenvectors are combinations of theirs. They are kept in that form,
 * which takes quadratic time to find and to apply. Only {@link #vectors} multiplies it out.
 */
final class DivideAndConquerEigen implements Eigenbasis {
  private static final int LARGEST_UNSPLIT = 32;

  /** Which halves a vector has entries in. Sorted like this, the vectors of each are adjacent. */
  private enum Reach {
    FIRST,
    BOTH,
    SECOND
  }

  /** The eigenvalues of some rows, rising, and the entries at both ends of their eigenvectors. */
  private record Part(Eigenbasis basis, Eigensystem ends) {}

  /** A {@link Vectors#rotate} of two of the halves' modes. */
  private record Turn(int lower, int upper, double cos, double sin) {
    void apply(double[] components, int direction) {
      double first = components[lower];
      components[lower] = cos * first - direction * sin * components[upper];
      components[upper] = direction * sin * first + cos * components[upper];
    }
  }

  private final List<Part> halves;
  private final int middle;
  private final int size;

  // These go by place: the first half's modes, then the second's. A root takes its pole's place.
  private final double[] values;
  private final Reach[] reaches;

  /** The components of the rank-one term's unit vector. */
  private final double[] weights;

  private final List<Turn> turns = new ArrayList<>();

  /** The places of the modes that the rank-one term changes, by rising value. */
  private final int[] moved;

  private final SecularEquation equation;

  /** The places of all modes, by rising eigenvalue. */
  private final int[] order;

  private DivideAndConquerEigen(
      List<Part> halves, double coupling, double negligible, Budget budget) {
    this.halves = halves;
    Eigensystem first = halves.get(0).ends();
    Eigensystem second = halves.get(1).ends();
    middle = first.values().length;
    size = middle + second.values().length;
    values = joined(first.values(), second.values());
    reaches = new Reach[size];
    Arrays.setAll(reaches, i -> i < middle ? Reach.FIRST : Reach.SECOND);
    double[] signed = Vectors.scale(Math.copySign(1, coupling), end(second, 0));
    weights = Vectors.scale(1 / Math.sqrt(2), joined(end(first, 1), signed));
    double strength = 2 * Math.abs(coupling);
    moved = deflate(strength, negligible);
    equation = new SecularEquation(at(moved, values), at(moved, weights), strength, budget);
    for (int i = 0; i < moved.length; i++) {
      values[moved[i]] = equation.root(i);
    }
    order = Eigensystem.risingOrder(values);
  }

  /** For a matrix whose largest entries are not far from 1. */
  static Eigenbasis of(double[] diagonal, double[] beside, Budget budget) {
    double negligible = EPSILON * Math.max(Vectors.largest(diagonal), Vectors.largest(beside));
    return solve(diagonal.clone(), beside.clone(), negligible, budget).basis();
  }

  private static Part solve(double[] diagonal, double[] beside, double negligible, Budget budget) {
    int n = diagonal.length;
    if (n <= LARGEST_UNSPLIT) {
      return byRotations(diagonal, beside, negligible, budget);
    }
    int[] cuts = {0, n / 2, n};
    double coupling = beside[n / 2 - 1];
    diagonal[n / 2 - 1] -= Math.abs(coupling);
    diagonal[n / 2] -= Math.abs(coupling);
    List<Part> halves =
        bothSides(
            (side, shared) ->
                solve(
                    Arrays.copyOfRange(diagonal, cuts[side], cuts[side + 1]),
                    Arrays.copyOfRange(beside, cuts[side], cuts[side + 1]),
                    negligible,
                    shared),
            budget);
    DivideAndConquerEigen whole = new DivideAndConquerEigen(halves, coupling, negligible, budget);
    return new Part(whole, whole.ends(budget));
  }

  private static <T> List<T> bothSides(BiFunction<Integer, Budget, T> work, Budget budget) {
    List<T> results = new ArrayList<>(Collections.nCopies(2, null));
    Budget shared = budget.withThreads((budget.threads() + 1) / 2);
    ParallelTasks.run(
        budget.threads(), 2, () -> side -> results.set(side, work.apply(side, shared)));
    return results;
  }

  private static Part byRotations(
      double[] values, double[] couplings, double negligible, Budget budget) {
    int n = values.length;
    // Squares of what is far below the whole matrix's rounding would underflow.
    Arrays.setAll(couplings, i -> Math.abs(couplings[i]) <= negligible / 16 ? 0 : couplings[i]);
    couplings[n - 1] = 0;
    double[][] basis = new double[n][n];
    for (int i = 0; i < n; i++) {
      basis[i][i] = 1;
    }
    TridiagonalQl.diagonalize(
        values,
        couplings,
        (row, cos, sin) -> Vectors.rotate(cos, sin, basis[row], basis[row + 1]),
        budget);
    double[][] ends = new double[n][];
    Arrays.setAll(ends, i -> new double[] {basis[i][0], basis[i][n - 1]});
    return new Part(new Eigensystem(values, basis), new Eigensystem(values, ends));
  }

  /**
   * Picks the modes that the rank-one term changes. Two with nearly equal values are turned so that
   * it changes only one.
   */
  private int[] deflate(double strength, double negligible) {
    int[] kept = new int[size];
    int count = 0;
    for (int place : Eigensystem.risingOrder(values)) {
      if (strength * Math.abs(weights[place]) > negligible) {
        if (count > 0 && absorbs(place, kept[count - 1], negligible)) {
          count--;
        }
        kept[count++] = place;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  /** Turns two modes so that the lower has no weight, if that leaves them uncoupled. */
  private boolean absorbs(int upper, int lower, double negligible) {
    double length = Math.sqrt(weights[upper] * weights[upper] + weights[lower] * weights[lower]);
    double cos = weights[upper] / length;
    double sin = weights[lower] / length;
    double gap = values[upper] - values[lower];
    if (Math.abs(gap * cos * sin) > negligible) {
      return false;
    }
    turns.add(new Turn(lower, upper, cos, sin));
    values[lower] += gap * sin * sin;
    values[upper] -= gap * sin * sin;
    weights[upper] = length;
    reaches[upper] = reaches[upper] == reaches[lower] ? reaches[upper] : Reach.BOTH;
    return true;
  }

  private Eigensystem ends(Budget budget) {
    double[] first = Arrays.copyOf(end(halves.get(0).ends(), 0), size);
    double[] last = joined(new double[middle], end(halves.get(1).ends(), 1));
    combine(budget, first, last);
    double[][] ends = new double[size][];
    Arrays.setAll(ends, i -> new double[] {first[i], last[i]});
    return new Eigensystem(values, ends);
  }

  /** Turns components along the halves' modes into those along the whole's, place by place. */
  private void combine(Budget budget, double[]... all) {
    double[][] before = new double[all.length][];
    for (int k = 0; k < all.length; k++) {
      for (Turn turn : turns) {
        turn.apply(all[k], 1);
      }
      before[k] = at(moved, all[k]);
    }
    equation.forEachVector(
        (vector, i) -> {
          for (int k = 0; k < all.length; k++) {
            all[k][moved[i]] = Vectors.dot(vector, before[k]);
          }
        },
        budget);
  }

  @Override
  public double[] toModes(double[] vector, Budget budget) {
    double[] components = byHalves(vector, (half, part) -> half.toModes(part, budget));
    combine(budget, components);
    return at(order, components);
  }

  @Override
  public double[] fromModes(double[] components, Budget budget) {
    double[] placed = new double[size];
    for (int i = 0; i < size; i++) {
      placed[order[i]] = components[i];
    }
    double[] sum = new double[moved.length];
    // One thread keeps the order of the sum.
    equation.forEachVector(
        (vector, i) -> Vectors.addScaled(placed[moved[i]], vector, sum), budget.withThreads(1));
    for (int i = 0; i < moved.length; i++) {
      placed[moved[i]] = sum[i];
    }
    for (int i = turns.size() - 1; i >= 0; i--) {
      turns.get(i).apply(placed, -1);
    }
    return byHalves(placed, (half, part) -> half.fromModes(part, budget));
  }

  private double[] byHalves(double[] x, BiFunction<Eigenbasis, double[], double[]> map) {
    return joined(
        map.apply(halves.get(0).basis(), Arrays.copyOf(x, middle)),
        map.apply(halves.get(1).basis(), Arrays.copyOfRange(x, middle, size)));
  }

  @Override
  public double[][] vectors(Budget budget) {
    List<double[][]> own =
        bothSides((side, shared) -> halves.get(side).basis().vectors(shared), budget);
    int count = moved.length;
    budget.reserve(8L * size * size + 8L * count * (count + size));
    double[][] vectors = new double[size][size];
    for (int i = 0; i < size; i++) {
      double[] half = i < middle ? own.get(0)[i] : own.get(1)[i - middle];
      System.arraycopy(half, 0, vectors[i], i < middle ? 0 : middle, half.length);
    }
    for (Turn turn : turns) {
      Vectors.rotate(turn.cos(), turn.sin(), vectors[turn.lower()], vectors[turn.upper()]);
    }
    int[] byReach =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparing(i -> reaches[moved[i]]))
            .mapToInt(Integer::intValue)
            .toArray();
    double[][] old =
        Arrays.stream(byReach).mapToObj(i -> vectors[moved[i]]).toArray(double[][]::new);
    int endOfFirst = (int) Arrays.stream(moved).filter(i -> reaches[i] != Reach.SECOND).count();
    int startOfSecond = (int) Arrays.stream(moved).filter(i -> reaches[i] == Reach.FIRST).count();
    double[][] mixes = new double[count][];
    equation.forEachVector((vector, i) -> mixes[i] = at(byReach, vector), budget);
    double[][] mixed = new double[count][size];
    TiledProduct.add(
        new MatrixView(mixes, endOfFirst),
        new MatrixView(old, 0, endOfFirst, 0, middle),
        new MatrixView(mixed, 0, count, 0, middle),
        budget);
    TiledProduct.add(
        new MatrixView(mixes, 0, count, startOfSecond, count),
        new MatrixView(old, startOfSecond, count, middle, size),
        new MatrixView(mixed, 0, count, middle, size),
        budget);
    for (int i = 0; i < count; i++) {
      vectors[moved[i]] = mixed[i];
    }
    return Arrays.stream(order).mapToObj(i -> vectors[i]).toArray(double[][]::new);
  }

  private static double[] end(Eigensystem ends, int which) {
    return Arrays.stream(ends.vectors()).mapToDouble(pair -> pair[which]).toArray();
  }

  private static double[] at(int[] places, double[] entries) {
    double[] picked = new double[places.length];
    for (int i = 0; i < places.length; i++) {
      picked[i] = entries[places[i]];
    }
    return picked;
  }

  private static double[] joined(double[] first, double[] second) {
    double[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
