package dev.mom.work;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Fills the JIT's profiles of the Vector API's own methods, for the operations that stand before
 * and after loops and so run too seldom. C2 needs them to tell the class of a vector that a loop
 * carries.
 */
final class VectorPrimer implements Runnable {
  /** A profile counts once it has a thousand calls, which takes a few rounds of a warm-up. */
  private static final int CALLS = 150;

  private final double[] zeros = new double[Simd.lanes()];
  private final VectorSpecies<Double> species =
      VectorSpecies.of(double.class, VectorShape.forBitSize(zeros.length * Double.SIZE));

  @Override
  public void run() {
    DoubleVector zero = DoubleVector.zero(species);
    LongVector bits = zero.reinterpretAsLongs();
    for (int i = 0; i < CALLS; i++) {
      zero.reinterpretAsLongs().and(bits).reinterpretAsDoubles().intoArray(zeros, 0);
      DoubleVector.fromArray(species, zeros, 0)
          .fma(zero, DoubleVector.broadcast(species, 0.0))
          .add(zero)
          .intoArray(zeros, 0);
    }
  }
}
