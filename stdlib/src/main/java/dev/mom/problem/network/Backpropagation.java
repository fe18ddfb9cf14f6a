package dev.mom.problem.network;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.product.Factor;
import dev.mom.linalg.product.Matrices;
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
  private final TiledProduct product;
  private final LayerMemory[] layers;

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
    final MatrixView gradient;

    /** The same in each row: the biases, or zeros if there are none. */
    final MatrixView biases;

    /** Enough zeros for a product as wide as the inputs. */
    final MatrixView zeros;

    LayerMemory(Layers layers, Layer layer, int count, Budget budget) {
      this.layer = layer;
      sums = Matrices.allocate(count, layer.outputs(), budget);
      sumRows = new MatrixView(count, layer.outputs()).over(sums, 0);
      inputs = new MatrixView(count, layer.inputs());
      weights = new MatrixView(layer.outputs(), layer.inputs());
      gradient = new MatrixView(layer.outputs(), layer.inputs());
      biases = MatrixView.zeros(count, layer.outputs());
      zeros = MatrixView.zeros(Math.max(count, layer.outputs()), layer.inputs());
      if (layer.isFirst()) {
        activated = new double[0];
        activation = (from, to) -> {};
      } else {
        activated = Matrices.allocate(2L * count, layer.inputs(), budget);
        activation = layers.activation(activated.length / 2).prepareWriting(budget);
        inputs.over(activated, activated.length / 2);
      }
    }
  }

  Backpropagation(Layers layers, Matrix features, int count, Budget budget) {
    this.features = features;
    hasBiases = layers.hasBiases();
    rows = new int[count];
    product = new TiledProduct(budget);
    this.layers =
        layers.all().stream()
            .map(layer -> new LayerMemory(layers, layer, count, budget))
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
      layers[0].inputs.overRows(dense, rows);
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
        product.multiply(
            Factor.of(memory.inputs),
            Factor.transposeOf(memory.weights),
            memory.biases,
            memory.sumRows);
      }
    }
    return layers[layers.length - 1].sums;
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
        if (isFirstBlock) {
          Arrays.fill(gradient, biasesAt, biasesAt + memory.layer.outputs(), 0);
        }
        memory.sumRows.addRowsTo(gradient, biasesAt);
      }
      if (i == 0 && features instanceof SparseMatrix sparse) {
        if (isFirstBlock) {
          Arrays.fill(gradient, weightsAt, biasesAt, 0);
        }
        addSparseGradient(sparse, gradient, at);
      } else {
        memory.gradient.over(gradient, weightsAt);
        product.multiply(
            Factor.transposeOf(memory.sumRows),
            Factor.of(memory.inputs),
            isFirstBlock ? memory.zeros : memory.gradient,
            memory.gradient);
      }
      if (i > 0) {
        LayerMemory before = layers[i - 1];
        product.multiply(
            Factor.of(memory.sumRows), Factor.of(memory.weights), memory.zeros, before.sumRows);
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
