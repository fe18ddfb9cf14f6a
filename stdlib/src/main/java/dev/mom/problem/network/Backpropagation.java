package dev.mom.problem.network;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Factor;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.RepeatedProduct;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.problem.network.Layers.Layer;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Takes a block of rows forward through the layers, and a loss's slopes back. It holds the working
 * memory for blocks of one size, and serves one thread.
 */
final class Backpropagation {
  private final Matrix features;
  private final boolean hasBiases;
  private final int[] rows;
  private final LayerMemory[] layers;

  /** The block's rows of dense features, where they are not neighbours in the data. */
  private final double[] gathered;

  /** A layer's matrices. Those that belong to the block have a row for each of its rows. */
  private static final class LayerMemory {
    final Layer layer;

    /** The weighted sums and, on the way back, the loss's slopes in them. */
    final double[] sums;

    final MatrixView sumRows;

    /** The activation's slopes at the sums of the layer before, and then this layer's inputs. */
    final double[] activated;

    final BiConsumer<double[], double[]> activation;
    final MatrixView inputs;
    final MatrixView weights;
    final MatrixView weightGradient;
    final MatrixView biasGradient;

    /** The same in each row: the biases, or zeros if there are none. */
    final MatrixView biases;

    /** Enough zeros to start any of the products from. */
    final MatrixView zeros;

    // The products, by what they give.
    final RepeatedProduct toSums;
    final RepeatedProduct toWeightGradient;
    final RepeatedProduct toBiasGradient;
    final RepeatedProduct toInputSlopes;

    LayerMemory(Layers layers, Layer layer, int count, TiledProduct tiles, Budget budget) {
      this.layer = layer;
      int outputs = layer.outputs();
      sums = Matrices.allocate(count, outputs, budget);
      sumRows = new MatrixView(count, outputs).over(sums, 0);
      inputs = new MatrixView(count, layer.inputs());
      weights = new MatrixView(outputs, layer.inputs());
      weightGradient = new MatrixView(outputs, layer.inputs());
      biasGradient = new MatrixView(1, outputs);
      biases = MatrixView.zeros(count, outputs);
      zeros = MatrixView.zeros(Math.max(count, outputs), Math.max(layer.inputs(), outputs));
      MatrixView ones = new MatrixView(1, count).over(Vectors.filled(count, 1), 0);
      toSums = new RepeatedProduct(Factor.of(inputs), Factor.transposeOf(weights), tiles);
      toWeightGradient = new RepeatedProduct(Factor.transposeOf(sumRows), Factor.of(inputs), tiles);
      toBiasGradient = new RepeatedProduct(Factor.of(ones), Factor.of(sumRows), tiles);
      toInputSlopes = new RepeatedProduct(Factor.of(sumRows), Factor.of(weights), tiles);
      if (layer.isFirst()) {
        activated = new double[0];
        activation = (from, to) -> {};
      } else {
        activated = Matrices.allocate(2L * count, layer.inputs(), budget);
        activation = layers.activation(activated.length / 2).prepareWriting(budget);
        inputs.over(activated, activated.length / 2);
      }
    }

    void addShare(RepeatedProduct share, MatrixView gradient, boolean isFirstBlock) {
      if (isFirstBlock) {
        share.write(zeros, gradient);
      } else {
        share.addTo(gradient);
      }
    }
  }

  Backpropagation(Layers layers, Matrix features, int count, Budget budget) {
    this.features = features;
    hasBiases = layers.hasBiases();
    rows = new int[count];
    gathered =
        Matrices.allocate(features instanceof DenseMatrix ? count : 0, features.columns(), budget);
    TiledProduct tiles = new TiledProduct(budget);
    this.layers =
        layers.all().stream()
            .map(layer -> new LayerMemory(layers, layer, count, tiles, budget))
            .toArray(LayerMemory[]::new);
  }

  /** The numbers of the block's rows in the data, which the caller sets. */
  int[] rows() {
    return rows;
  }

  /**
   * The network's outputs, row after row, at the point that begins at {@code at}. The caller
   * replaces them with the loss's slopes before it goes {@link #backward}.
   */
  double[] forward(double[] x, int at) {
    if (features instanceof DenseMatrix dense) {
      moveToRows(dense);
    }
    for (int i = 0; i < layers.length; i++) {
      LayerMemory memory = layers[i];
      if (i > 0) {
        memory.activation.accept(layers[i - 1].sums, memory.activated);
      }
      if (hasBiases) {
        memory.biases.repeating(x, at + memory.layer.biasesFrom());
      }
      if (i == 0 && features instanceof SparseMatrix sparse) {
        findSparseSums(sparse, x, at);
      } else {
        memory.weights.over(x, at + memory.layer.from());
        memory.toSums.write(memory.biases, memory.sumRows);
      }
    }
    return layers[layers.length - 1].sums;
  }

  private void moveToRows(DenseMatrix data) {
    int width = data.columns();
    int neighbours = 1;
    while (neighbours < rows.length && rows[neighbours] == rows[0] + neighbours) {
      neighbours++;
    }
    if (neighbours == rows.length) {
      layers[0].inputs.over(data.entries(), rows[0] * width);
    } else {
      for (int i = 0; i < rows.length; i++) {
        System.arraycopy(data.entries(), rows[i] * width, gathered, i * width, width);
      }
      layers[0].inputs.over(gathered, 0);
    }
  }

  /**
   * Adds the block's share to the gradient that begins at {@code at}. The first block of a sum
   * replaces what is there, which saves a pass to clear it.
   */
  void backward(double[] gradient, int at, boolean isFirstBlock) {
    for (int i = layers.length - 1; i >= 0; i--) {
      LayerMemory memory = layers[i];
      int weightsAt = at + memory.layer.from();
      int biasesAt = at + memory.layer.biasesFrom();
      if (hasBiases) {
        memory.biasGradient.over(gradient, biasesAt);
        memory.addShare(memory.toBiasGradient, memory.biasGradient, isFirstBlock);
      }
      if (i == 0 && features instanceof SparseMatrix sparse) {
        if (isFirstBlock) {
          Arrays.fill(gradient, weightsAt, biasesAt, 0);
        }
        addSparseGradient(sparse, gradient, at);
      } else {
        memory.weightGradient.over(gradient, weightsAt);
        memory.addShare(memory.toWeightGradient, memory.weightGradient, isFirstBlock);
      }
      if (i > 0) {
        LayerMemory before = layers[i - 1];
        memory.toInputSlopes.write(memory.zeros, before.sumRows);
        multiply(before.sums, memory.activated);
      }
    }
  }

  private static void multiply(double[] entries, double[] factors) {
    for (int i = 0; i < entries.length; i++) {
      entries[i] *= factors[i];
    }
  }

  /** It goes output by output, so that one row of the weights stays in the cache. */
  private void findSparseSums(SparseMatrix data, double[] x, int at) {
    int[] starts = data.rowStarts();
    int[] columns = data.columnIndices();
    double[] entries = data.entries();
    int outputs = layers[0].layer.outputs();
    for (int output = 0; output < outputs; output++) {
      int from = at + output * data.columns();
      for (int i = 0; i < rows.length; i++) {
        double sum = hasBiases ? x[at + layers[0].layer.biasesFrom() + output] : 0;
        for (int entry = starts[rows[i]]; entry < starts[rows[i] + 1]; entry++) {
          sum += entries[entry] * x[from + columns[entry]];
        }
        layers[0].sums[i * outputs + output] = sum;
      }
    }
  }

  private void addSparseGradient(SparseMatrix data, double[] gradient, int at) {
    int[] starts = data.rowStarts();
    int[] columns = data.columnIndices();
    double[] entries = data.entries();
    int outputs = layers[0].layer.outputs();
    for (int output = 0; output < outputs; output++) {
      int from = at + output * data.columns();
      for (int i = 0; i < rows.length; i++) {
        double slope = layers[0].sums[i * outputs + output];
        for (int entry = starts[rows[i]]; entry < starts[rows[i] + 1]; entry++) {
          gradient[from + columns[entry]] += entries[entry] * slope;
        }
      }
    }
  }
}
