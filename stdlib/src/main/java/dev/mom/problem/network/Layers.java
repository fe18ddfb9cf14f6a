package dev.mom.problem.network;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import dev.mom.kernel.CompiledFunction;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A network's layers, and where their numbers lie in x. The order is that of PyTorch's {@code
 * parameters()}: a layer's weights, with a row for each of its outputs, and then its biases.
 */
final class Layers {
  /**
   * A run holds about this many vectors like x: the iterates, the gradient and a method's state.
   */
  private static final int VECTORS_IN_A_RUN = 8;

  /** All of those lie in one array. */
  private static final int MOST_WEIGHTS = Integer.MAX_VALUE / VECTORS_IN_A_RUN;

  /** One layer, whose weights begin at {@code from} in x. */
  record Layer(int inputs, int outputs, int from) {
    boolean isFirst() {
      return from == 0;
    }

    int biasesFrom() {
      return from + inputs * outputs;
    }
  }

  private final List<Layer> all = new ArrayList<>();
  private final boolean hasBiases;
  private final Activation activation;
  private final int dim;

  // By the number of entries that they take.
  private final Map<Integer, CompiledFunction> activations = new ConcurrentHashMap<>();
  private final Map<Integer, CompiledFunction> exponentials = new ConcurrentHashMap<>();

  /** The widths are those of the features, of each hidden layer and of the outputs. */
  Layers(List<Integer> widths, boolean hasBiases, Activation activation) {
    this.hasBiases = hasBiases;
    this.activation = activation;
    double weights = 0;
    for (int i = 1; i < widths.size(); i++) {
      all.add(new Layer(widths.get(i - 1), widths.get(i), (int) weights));
      weights += (widths.get(i - 1) + (hasBiases ? 1.0 : 0.0)) * widths.get(i);
    }
    requireRoom(weights);
    dim = (int) weights;
  }

  private static void requireRoom(double weights) {
    long fitting = Runtime.getRuntime().maxMemory() / (VECTORS_IN_A_RUN * Double.BYTES);
    long most = Math.min(MOST_WEIGHTS, fitting);
    if (weights > most) {
      throw new Refusal(
          String.format(Locale.ROOT, "a model of %,.0f weights does not fit in memory", weights),
          String.format(Locale.ROOT, "there is room to train at most %,d", most));
    }
  }

  List<Layer> all() {
    return all;
  }

  int dim() {
    return dim;
  }

  int features() {
    return all.get(0).inputs();
  }

  int outputs() {
    return all.get(all.size() - 1).outputs();
  }

  boolean hasBiases() {
    return hasBiases;
  }

  boolean isBias(int entry) {
    int index = 0;
    while (index + 1 < all.size() && all.get(index + 1).from() <= entry) {
      index++;
    }
    return entry >= all.get(index).biasesFrom();
  }

  List<Shape> parts() {
    List<Shape> parts = new ArrayList<>();
    for (Layer layer : all) {
      parts.add(Shape.matrix(layer.outputs(), layer.inputs()));
      if (hasBiases) {
        parts.add(Shape.vector(layer.outputs()));
      }
    }
    return parts;
  }

  /** As {@code nn.Linear} starts: uniform within 1 / sqrt(inputs) of 0. */
  double[] randomStart(SplittableRandom random) {
    double[] start = new double[dim];
    for (Layer layer : all) {
      double bound = 1 / Math.sqrt(layer.inputs());
      int end = layer.biasesFrom() + (hasBiases ? layer.outputs() : 0);
      for (int i = layer.from(); i < end; i++) {
        start[i] = bound * (2 * random.nextDouble() - 1);
      }
    }
    return start;
  }

  /** As PyTorch calls it. A linear model, which is one layer without biases, has none. */
  Optional<String> activationName() {
    String name =
        switch (activation) {
          case RELU -> "ReLU";
          case TANH -> "Tanh";
          case GELU -> "GELU";
        };
    return hasBiases ? Optional.of(name) : Optional.empty();
  }

  /** From some weighted sums to the activation's slopes at them, and after those its values. */
  CompiledFunction activation(int count) {
    return activations.computeIfAbsent(
        count,
        length -> {
          Node sums = Node.input(length);
          Activation.Terms terms = activation.at(sums);
          return new CompiledFunction(sums, Node.concat(List.of(terms.slopes(), terms.values())));
        });
  }

  CompiledFunction exponential(int count) {
    return exponentials.computeIfAbsent(
        count,
        length -> {
          Node exponents = Node.input(length);
          return new CompiledFunction(exponents, exponents.map(Op.EXP));
        });
  }
}
