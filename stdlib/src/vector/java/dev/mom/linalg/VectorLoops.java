package dev.mom.linalg;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The dense loops on the Vector API. One instance serves one thread. */
final class VectorLoops implements DenseLoops {
  private static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > PARTIAL_SUMS
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  private final double[] partials = new double[4 * PARTIAL_SUMS];

  @Override
  public void dots(
      double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] out) {
    int whole = length & -PARTIAL_SUMS;
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      for (int lane = 0; lane < PARTIAL_SUMS; lane += LANES) {
        sumFour(rows, starts, i, lane, whole, x, xAt);
      }
      for (int row = 0; row < 4; row++) {
        out[i + row] = finish(row * PARTIAL_SUMS, rows, starts[i + row], length, x, xAt);
      }
    }
    for (; i < count; i++) {
      for (int lane = 0; lane < PARTIAL_SUMS; lane += LANES) {
        sumOne(rows, starts[i], lane, whole, x, xAt);
      }
      out[i] = finish(0, rows, starts[i], length, x, xAt);
    }
  }

  private void sumFour(double[] rows, int[] starts, int i, int lane, int to, double[] x, int xAt) {
    int r0 = starts[i];
    int r1 = starts[i + 1];
    int r2 = starts[i + 2];
    int r3 = starts[i + 3];
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    for (int j = lane; j < to; j += PARTIAL_SUMS) {
      DoubleVector factor = load(x, xAt + j);
      s0 = s0.add(load(rows, r0 + j).mul(factor));
      s1 = s1.add(load(rows, r1 + j).mul(factor));
      s2 = s2.add(load(rows, r2 + j).mul(factor));
      s3 = s3.add(load(rows, r3 + j).mul(factor));
    }
    s0.intoArray(partials, lane);
    s1.intoArray(partials, lane + PARTIAL_SUMS);
    s2.intoArray(partials, lane + 2 * PARTIAL_SUMS);
    s3.intoArray(partials, lane + 3 * PARTIAL_SUMS);
  }

  private void sumOne(double[] rows, int start, int lane, int to, double[] x, int xAt) {
    DoubleVector sum = DoubleVector.zero(SPECIES);
    for (int j = lane; j < to; j += PARTIAL_SUMS) {
      sum = sum.add(load(rows, start + j).mul(load(x, xAt + j)));
    }
    sum.intoArray(partials, lane);
  }

  private double finish(int at, double[] rows, int start, int length, double[] x, int xAt) {
    double[] p = partials;
    double sum =
        ((p[at] + p[at + 1]) + (p[at + 2] + p[at + 3]))
            + ((p[at + 4] + p[at + 5]) + (p[at + 6] + p[at + 7]));
    for (int j = length & -PARTIAL_SUMS; j < length; j++) {
      sum += rows[start + j] * x[xAt + j];
    }
    return sum;
  }

  @Override
  public void addRows(
      double[] rows, int[] starts, int count, int length, double[] weights, double[] out, int at) {
    int whole = length & -LANES;
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      addFour(rows, starts, i, whole, weights, out, at);
      ScalarLoops.addFour(rows, starts, i, whole, length, weights, out, at);
    }
    for (; i < count; i++) {
      addScaled(weights[i], rows, starts[i], length, out, at);
    }
  }

  private static void addFour(
      double[] rows, int[] starts, int i, int to, double[] weights, double[] out, int at) {
    int r0 = starts[i];
    int r1 = starts[i + 1];
    int r2 = starts[i + 2];
    int r3 = starts[i + 3];
    DoubleVector w0 = DoubleVector.broadcast(SPECIES, weights[i]);
    DoubleVector w1 = DoubleVector.broadcast(SPECIES, weights[i + 1]);
    DoubleVector w2 = DoubleVector.broadcast(SPECIES, weights[i + 2]);
    DoubleVector w3 = DoubleVector.broadcast(SPECIES, weights[i + 3]);
    for (int j = 0; j < to; j += LANES) {
      DoubleVector first = load(rows, r0 + j).mul(w0).add(load(rows, r1 + j).mul(w1));
      DoubleVector second = load(rows, r2 + j).mul(w2).add(load(rows, r3 + j).mul(w3));
      load(out, at + j).add(first.add(second)).intoArray(out, at + j);
    }
  }

  @Override
  public void addScaled(
      double weight, double[] from, int fromAt, int length, double[] to, int toAt) {
    DoubleVector factor = DoubleVector.broadcast(SPECIES, weight);
    int whole = length & -LANES;
    for (int j = 0; j < whole; j += LANES) {
      load(to, toAt + j).add(load(from, fromAt + j).mul(factor)).intoArray(to, toAt + j);
    }
    for (int j = whole; j < length; j++) {
      to[toAt + j] += from[fromAt + j] * weight;
    }
  }

  private static DoubleVector load(double[] array, int at) {
    return DoubleVector.fromArray(SPECIES, array, at);
  }
}
