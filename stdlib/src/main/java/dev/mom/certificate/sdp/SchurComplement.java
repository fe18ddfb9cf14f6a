package dev.mom.certificate.sdp;

import dev.mom.certificate.sdp.SparseProgram.Product;
import dev.mom.certificate.sdp.SparseProgram.Unknown;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;

/**
 * One block's share of the normal equations: the inner products of A[k] and W A[l] W, where A[k] is
 * unknown k's matrix. As each is a few products of vectors, all follow from the vectors' inner
 * products under W.
 */
final class SchurComplement {
  private final List<SparseVector> vectors = new ArrayList<>();

  /** Where each unknown's vectors and products start. */
  private final int[] firstVector;

  private final int[] firstProduct;

  /** For each product: its unknown, its weight, and the places of its two vectors. */
  private final int[] owners;

  private final double[] weights;
  private final int[] lefts;
  private final int[] rights;

  /** Column j is W times vector j. */
  private final double[][] images;

  /** The inner products of one unknown's vectors with all later ones. */
  private final double[][] inner;

  SchurComplement(List<Unknown> unknowns, int block, int size) {
    int most = unknowns.stream().mapToInt(unknown -> unknown.products().size()).sum();
    firstVector = new int[unknowns.size() + 1];
    firstProduct = new int[unknowns.size() + 1];
    owners = new int[most];
    weights = new double[most];
    lefts = new int[most];
    rights = new int[most];
    int count = 0;
    int widest = 0;
    for (int k = 0; k < unknowns.size(); k++) {
      for (Product product : unknowns.get(k).products()) {
        if (product.block() == block) {
          owners[count] = k;
          weights[count] = product.weight();
          lefts[count] = place(product.left(), firstVector[k]);
          rights[count++] = place(product.right(), firstVector[k]);
        }
      }
      firstVector[k + 1] = vectors.size();
      firstProduct[k + 1] = count;
      widest = Math.max(widest, firstVector[k + 1] - firstVector[k]);
    }
    images = new double[size][vectors.size()];
    inner = new double[widest][vectors.size()];
  }

  private int place(SparseVector vector, int from) {
    int known = vectors.subList(from, vectors.size()).indexOf(vector);
    if (known < 0) {
      vectors.add(vector);
    }
    return known < 0 ? vectors.size() - 1 : from + known;
  }

  /** Adds to the upper triangle of {@code matrix}. */
  void addTo(double[][] matrix, double[][] w, Budget budget) {
    double[] image = new double[w.length];
    for (int j = 0; j < vectors.size(); j++) {
      vectors.get(j).times(w, image, 0);
      for (int i = 0; i < image.length; i++) {
        images[i][j] = image[i];
      }
    }
    for (int k = 0; k + 1 < firstVector.length; k++) {
      budget.poll();
      int from = firstVector[k];
      for (int j = from; j < firstVector[k + 1]; j++) {
        vectors.get(j).times(images, inner[j - from], from);
      }
      for (int p = firstProduct[k]; p < firstProduct[k + 1]; p++) {
        addProduct(
            weights[p] / 2,
            inner[lefts[p] - from],
            inner[rights[p] - from],
            firstProduct[k],
            matrix[k]);
      }
    }
  }

  private void addProduct(double weight, double[] left, double[] right, int from, double[] row) {
    int end = firstProduct[firstProduct.length - 1];
    for (int q = from; q < end; q++) {
      int a = lefts[q];
      int b = rights[q];
      row[owners[q]] += weight * weights[q] * (left[a] * right[b] + left[b] * right[a]);
    }
  }
}
