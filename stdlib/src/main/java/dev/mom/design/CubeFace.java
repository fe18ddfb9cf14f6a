package dev.mom.design;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The face of a space's cube that a point lies on, as a space of fewer coordinates. */
final class CubeFace implements SearchSpace {
  private final SearchSpace whole;
  private final double[] anchor;
  private final int[] free;

  CubeFace(SearchSpace whole, double[] anchor) {
    this.whole = whole;
    this.anchor = anchor;
    free = IntStream.range(0, anchor.length).filter(i -> anchor[i] % 1 != 0).toArray();
  }

  @Override
  public int size() {
    return free.length;
  }

  @Override
  public double @Nullable [] at(double[] point) {
    return whole.at(lifted(point));
  }

  /** The anchor's own coordinates on the face. */
  double[] anchor() {
    return Arrays.stream(free).mapToDouble(i -> anchor[i]).toArray();
  }

  double[] lifted(double[] point) {
    double[] lifted = anchor.clone();
    for (int i = 0; i < free.length; i++) {
      lifted[free[i]] = point[i];
    }
    return lifted;
  }
}
