package dev.mom.linalg.product;

import static dev.mom.linalg.product.DenseLoops.PARTIAL_SUMS;

import dev.mom.work.Fma;
import dev.mom.work.WarmedCode;
import java.util.function.ObjIntConsumer;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Vector loops along rows that are too long for the registers. */
final class VectorRowLoops {
  static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > PARTIAL_SUMS
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** A larger matrix comes from memory, which is fastest for one row at a time. */
  private static final int CACHED_ENTRIES = 1 << 20;

  private static final int[] EXERCISED_STARTS = new int[4];

  private static final WarmedCode<double[]> SUMS =
      exercisedBy(
          (zeros, length) -> {
            if (LANES == PARTIAL_SUMS) {
              sumFour(zeros, EXERCISED_STARTS, 0, length, zeros, 0, zeros);
            }
            sumOne(zeros, 0, length, zeros, 0, zeros, 0);
          });
  private static final WarmedCode<double[]> ADDITION =
      exercisedBy((zeros, length) -> add(0, zeros, 0, length, zeros, 0));

  private VectorRowLoops() {}

  private static WarmedCode<double[]> exercisedBy(ObjIntConsumer<double[]> call) {
    return WarmedCode.written(
        () -> new double[WarmedCode.PASSES * PARTIAL_SUMS],
        zeros -> call.accept(zeros, zeros.length));
  }

  /** Writes each row's partial sums, and says so, if the code is ready. */
  static boolean sum(
      double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] partials) {
    if (SUMS.ifReady() == null) {
      return false;
    }
    int whole = length & -PARTIAL_SUMS;
    // Narrower vectors keep several sums going within one row.
    int inFours = rows.length <= CACHED_ENTRIES && LANES == PARTIAL_SUMS ? count & -4 : 0;
    for (int i = 0; i < inFours; i += 4) {
      sumFour(rows, starts, i, whole, x, xAt, partials);
    }
    for (int i = inFours; i < count; i++) {
      sumOne(rows, starts[i], whole, x, xAt, partials, i * PARTIAL_SUMS);
    }
    for (int j = whole; j < length; j++) {
      for (int i = 0; i < count; i++) {
        int sum = (i + 1) * PARTIAL_SUMS - (length - j);
        partials[sum] = Fma.of(rows[starts[i] + j], x[xAt + j], partials[sum]);
      }
    }
    return true;
  }

  private static void sumFour(
      double[] rows, int[] starts, int i, int to, double[] x, int xAt, double[] partials) {
    int r0 = starts[i];
    int r1 = starts[i + 1];
    int r2 = starts[i + 2];
    int r3 = starts[i + 3];
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    for (int j = 0; j < to; j += PARTIAL_SUMS) {
      DoubleVector factor = load(x, xAt + j);
      s0 = fma(load(rows, r0 + j), factor, s0);
      s1 = fma(load(rows, r1 + j), factor, s1);
      s2 = fma(load(rows, r2 + j), factor, s2);
      s3 = fma(load(rows, r3 + j), factor, s3);
    }
    int at = i * PARTIAL_SUMS;
    s0.intoArray(partials, at);
    s1.intoArray(partials, at + PARTIAL_SUMS);
    s2.intoArray(partials, at + 2 * PARTIAL_SUMS);
    s3.intoArray(partials, at + 3 * PARTIAL_SUMS);
  }

  /** The partial sums fill one, two or four vectors. */
  private static void sumOne(
      double[] rows, int start, int to, double[] x, int xAt, double[] partials, int at) {
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    for (int j = 0; j < to; j += PARTIAL_SUMS) {
      s0 = fma(load(rows, start + j), load(x, xAt + j), s0);
      if (LANES <= 4) {
        s1 = fma(load(rows, start + j + LANES), load(x, xAt + j + LANES), s1);
      }
      if (LANES == 2) {
        s2 = fma(load(rows, start + j + 4), load(x, xAt + j + 4), s2);
        s3 = fma(load(rows, start + j + 6), load(x, xAt + j + 6), s3);
      }
    }
    s0.intoArray(partials, at);
    if (LANES <= 4) {
      s1.intoArray(partials, at + LANES);
    }
    if (LANES == 2) {
      s2.intoArray(partials, at + 4);
      s3.intoArray(partials, at + 6);
    }
  }

  /** Does {@link DenseLoops#addScaled} for some of the first entries, and says for how many. */
  static int addScaled(
      double weight, double[] from, int fromAt, int length, double[] to, int toAt) {
    int whole = length & -LANES;
    if (whole == 0 || ADDITION.ifReady() == null) {
      return 0;
    }
    add(weight, from, fromAt, whole, to, toAt);
    return whole;
  }

  private static void add(
      double weight, double[] from, int fromAt, int length, double[] to, int toAt) {
    DoubleVector factor = DoubleVector.broadcast(SPECIES, weight);
    for (int j = 0; j < length; j += LANES) {
      fma(load(from, fromAt + j), factor, load(to, toAt + j)).intoArray(to, toAt + j);
    }
  }

  static DoubleVector fma(DoubleVector a, DoubleVector b, DoubleVector c) {
    return Fma.IN_HARDWARE ? a.fma(b, c) : a.mul(b).add(c);
  }

  private static DoubleVector load(double[] array, int at) {
    return DoubleVector.fromArray(SPECIES, array, at);
  }
}
