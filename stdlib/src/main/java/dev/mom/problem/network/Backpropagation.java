package dev.mom.problem.network;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.SparseMatrix;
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
    final MatrixView sumColumns;

    /** The activation's slopes at the sums of the layer before, and then this layer's inputs. */
    final double[] activated;

    final BiConsumer<double[], double[]> activation;
    final MatrixView inputs;
    final MatrixView weights;
    final MatrixView gradient;

    LayerMemory(Layers layers, Layer layer, int count, Budget budget) {
      this.layer = layer;
      sums = Matrices.allocate(count, layer.outputs(), budget);
      sumRows = new MatrixView(count, layer.outputs()).over(sums, 0);
      sumColumns =
          new MatrixView(layer.outputs(), count)
              .over(Matrices.allocate(layer.outputs(), count, budget), 0);
      inputs = new MatrixView(count, layer.inputs());
      weights = new MatrixView(layer.outputs(), layer.inputs());
      gradient = new MatrixView(layer.outputs(), layer.inputs());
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
      startSums(memory, x, at);
      if (i == 0 && features instanceof SparseMatrix sparse) {
        addSparseSums(sparse, x, at);
      } else {
        memory.weights.over(x, at + memory.layer.from());
        product.addTransposed(memory.inputs, memory.weights, memory.sumRows);
      }
    }
    return layers[layers.length - 1].sums;
  }

  private void startSums(LayerMemory memory, double[] x, int at) {
    if (!hasBiases) {
      Arrays.fill(memory.sums, 0);
      return;
    }
    int width = memory.layer.outputs();
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(x, at + memory.layer.biasesFrom(), memory.sums, row * width, width);
    }
  }

  /** Adds the block's share to the gradient that begins at {@code at}. */
  void backward(double[] gradient, int at) {
    for (int i = layers.length - 1; i >= 0; i--) {
      LayerMemory memory = layers[i];
      if (hasBiases) {
        memory.sumRows.addRowsTo(gradient, at + memory.layer.biasesFrom());
      }
      if (i == 0 && features instanceof SparseMatrix sparse) {
        addSparseGradient(sparse, gradient, at);
      } else {
        memory.sumRows.transposeInto(memory.sumColumns);
        memory.gradient.over(gradient, at + memory.layer.from());
        product.add(memory.sumColumns, memory.inputs, memory.gradient);
      }
      if (i > 0) {
        LayerMemory before = layers[i - 1];
        Arrays.fill(before.sums, 0);
        product.add(memory.sumRows, memory.weights, before.sumRows);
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
  private void addSparseSums(SparseMatrix data, double[] x, int at) {
    int[] starts = data.rowStarts();
    int[] columns = data.columnIndices();
    double[] entries = data.entries();
    int outputs = layers[0].layer.outputs();
    for (int output = 0; output < outputs; output++) {
      int from = at + output * data.columns();
      for (int i = 0; i < rows.length; i++) {
        double sum = 0;
        for (int entry = starts[rows[i]]; entry < starts[rows[i] + 1]; entry++) {
          sum += entries[entry] * x[from + columns[entry]];
        }
        layers[0].sums[i * outputs + output] += sum;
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
