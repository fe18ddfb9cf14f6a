package dev.mom.linalg.decomposition;

/** A symmetric matrix that is known only by its products. */
public interface LinearMap {
  /** Writes the product with x to {@code out}. */
  void apply(double[] x, double[] out);
}
