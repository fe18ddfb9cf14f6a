package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.linalg.RadixSort;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Eigenvalues on a diagonal, in the order given, each repeated by its count. */
final class DiagonalHessian implements Hessian, Modes {
  private final double[] eigenvalues;
  private final double[] shown;
  private final long[] counts;

  /** For each mode of the spectrum, its place in the list. */
  private final int[] places;

  private final Spectrum spectrum;
  private @Nullable Node diagonal;
  private @Nullable Node halves;

  /**
   * The counts are positive, and the eigenvalues finite.
   *
   * @param listed whether the user gave a list, whose order then shows, and not a matrix
   */
  DiagonalHessian(double[] eigenvalues, long[] counts, boolean listed, Budget budget) {
    budget.reserve(32L * eigenvalues.length);
    this.eigenvalues = Arrays.stream(eigenvalues).map(value -> value + 0.0).toArray();
    this.counts = counts;
    places = places(this.eigenvalues, budget);
    boolean ordered = IntStream.range(0, places.length).allMatch(mode -> places[mode] == mode);
    double[] sorted =
        ordered
            ? this.eigenvalues
            : Arrays.stream(places).mapToDouble(i -> this.eigenvalues[i]).toArray();
    shown = listed ? this.eigenvalues : sorted;
    spectrum =
        new Spectrum(
            sorted, ordered ? counts : Arrays.stream(places).mapToLong(i -> counts[i]).toArray());
  }

  private static int[] places(double[] listed, Budget budget) {
    for (int i = 1; i < listed.length; i++) {
      if (listed[i] < listed[i - 1]) {
        return RadixSort.of(listed, budget);
      }
    }
    return IntStream.range(0, listed.length).toArray();
  }

  @Override
  public long dim() {
    return spectrum.dim();
  }

  @Override
  public boolean isIndefinite() {
    return spectrum.smallest() < 0;
  }

  /** The same node each time, so that the kernel holds one copy. */
  private synchronized Node diagonal() {
    if (diagonal == null && dim() == eigenvalues.length) {
      diagonal = Node.data(eigenvalues);
    } else if (diagonal == null) {
      double[] entries = new double[ProblemArguments.held(dim())];
      for (int i = 0, at = 0; i < counts.length; at += (int) counts[i++]) {
        Arrays.fill(entries, at, at + (int) counts[i], eigenvalues[i]);
      }
      diagonal = Node.data(entries);
    }
    return diagonal;
  }

  private synchronized Node halves() {
    if (halves == null) {
      halves = Node.data(Vectors.scale(0.5, diagonal().values().clone()));
    }
    return halves;
  }

  @Override
  public Node times(Node x) {
    return x.times(diagonal());
  }

  @Override
  public Node halfQuadraticForm(Node x) {
    return x.times(halves()).dot(x);
  }

  @Override
  public Optional<double[]> solve(double[] b, Budget budget) {
    double[] entries = diagonal().values();
    double[] x = new double[b.length];
    Arrays.setAll(x, i -> b[i] == 0 ? 0 : b[i] / entries[i]);
    return Double.isFinite(Vectors.largest(x)) ? Optional.of(x) : Optional.empty();
  }

  @Override
  public Modes modes() {
    return this;
  }

  @Override
  public double smallest(Budget budget) {
    return spectrum.smallest();
  }

  @Override
  public double largest(Budget budget) {
    return spectrum.largest();
  }

  @Override
  public double[] eigenvalues(Budget budget) {
    return shown;
  }

  @Override
  public Spectrum spectrum(Budget budget) {
    return spectrum;
  }

  @Override
  public double[] toModes(double[] vector, Budget budget) {
    return permute(vector, true, budget);
  }

  @Override
  public double[] fromModes(double[] components, Budget budget) {
    return permute(components, false, budget);
  }

  private double[] permute(double[] from, boolean toModes, Budget budget) {
    budget.reserve(12L * from.length);
    int[] starts = new int[counts.length];
    for (int i = 1; i < counts.length; i++) {
      starts[i] = starts[i - 1] + (int) counts[i - 1];
    }
    double[] to = new double[from.length];
    int mode = 0;
    for (int place : places) {
      int count = (int) counts[place];
      System.arraycopy(
          from, toModes ? starts[place] : mode, to, toModes ? mode : starts[place], count);
      mode += count;
    }
    return to;
  }
}
