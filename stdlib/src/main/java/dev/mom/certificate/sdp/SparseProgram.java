package dev.mom.certificate.sdp;

import java.util.List;

/**
 * A semidefinite program with sparse constraints: minimize the unknowns' cost, while each block's
 * matrix is positive semidefinite and some linear equations hold. A block's matrix is the sum of
 * the unknowns' products in it, each times its unknown, and of the constant products.
 *
 * @param blocks the size of each block
 * @param targets the right side of each equation
 */
public record SparseProgram(
    List<Integer> blocks, List<Product> constant, List<Unknown> unknowns, List<Double> targets) {

  /** The symmetric matrix weight (left right' + right left') / 2, in one block. */
  public record Product(int block, double weight, SparseVector left, SparseVector right) {
    /** Its inner product with a symmetric matrix. */
    public double dot(double[][] matrix) {
      double sum = 0;
      for (int i = 0; i < left.indices.length; i++) {
        sum += left.entries[i] * right.dot(matrix[left.indices[i]]);
      }
      return weight * sum;
    }

    /** Adds a multiple of weight left right', whose symmetric part this product is. */
    void addTo(double[][] matrix, double factor) {
      for (int i = 0; i < left.indices.length; i++) {
        right.addTo(matrix[left.indices[i]], factor * weight * left.entries[i]);
      }
    }
  }

  /**
   * What one unit of an unknown adds to the cost, to the blocks and to the equations' left sides.
   *
   * @param free whether it may be negative
   */
  public record Unknown(
      double cost, boolean free, List<Product> products, SparseVector equations) {}

  ConeLayout layout() {
    int signs = (int) unknowns.stream().filter(unknown -> !unknown.free()).count();
    return new ConeLayout(blocks.stream().mapToInt(Integer::intValue).toArray(), signs);
  }
}
