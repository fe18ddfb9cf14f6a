package dev.mom.noise;

import dev.mom.graph.Check;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Update;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The error w that is added to each gradient. A variance is E|w|^2 less the bias's share, spread
 * evenly over the coordinates.
 */
public sealed interface Noise {
  /** Exact gradients. */
  static Noise none() {
    return new Sum(List.of());
  }

  /** White Gaussian noise. */
  static Gaussian white(double variance) {
    return new Gaussian(variance, Optional.empty(), List.of(), 0);
  }

  /** The independent noises that this one adds up, none of which is a sum. */
  default List<Noise> terms() {
    return List.of(this);
  }

  default Noise plus(Noise other) {
    return new Sum(Stream.concat(terms().stream(), other.terms().stream()).toList());
  }

  /**
   * Gaussian noise, stationary from the first step.
   *
   * @param variance the covariance's trace, where one is given
   * @param covariance symmetric and positive semidefinite; empty for a multiple of the identity
   * @param bias the mean: empty for none, one number for all coordinates, or one for each
   * @param correlation between one step's noise and the next's, as a first-order autoregression
   */
  record Gaussian(
      double variance, Optional<Matrix> covariance, List<Double> bias, double correlation)
      implements Noise {
    public Gaussian {
      Refusal.requireNotNegative("variance", variance);
      bias = List.copyOf(bias);
      if (!bias.stream().allMatch(Double::isFinite)) {
        throw Refusal.ofArgument("bias", "the bias must be finite");
      }
      if (!(Math.abs(correlation) < 1)) {
        throw Refusal.ofArgument("correlation", "the correlation must be above -1 and below 1");
      }
    }

    /** Refuses a bias or a covariance that is made for another dimension. */
    public void requireDimension(long dim) {
      if (bias.size() > 1 && bias.size() != dim) {
        throw misfit("bias has " + bias.size() + " entries", dim);
      }
      if (covariance.isPresent() && covariance.get().rows() != dim) {
        throw misfit("covariance has " + covariance.get().rows() + " rows", dim);
      }
    }

    private static Refusal misfit(String size, long dim) {
      return Refusal.ofArgument(
          "noise", "the noise's " + size + ", but the problem has dimension " + dim);
    }
  }

  /** Independent Student-t coordinates with {@code df} degrees of freedom. */
  record StudentT(double df, double variance) implements Noise {
    public StudentT {
      Refusal.requireNotNegative("variance", variance);
      if (!(df > 2 && Double.isFinite(df))) {
        throw Refusal.ofArgument(
            "df", "df must be finite and above 2", "at 2 or below, the variance is infinite");
      }
    }
  }

  /** Independent coordinates, uniform on an interval around 0. */
  record Uniform(double variance) implements Noise {
    public Uniform {
      Refusal.requireNotNegative("variance", variance);
    }
  }

  /** An error of norm {@code delta} times the gradient's, in a uniformly random direction. */
  record Relative(double delta) implements Noise {
    public Relative {
      Refusal.requireNotNegative("delta", delta);
    }
  }

  /** (1 - decay)^k cos(omega k) at the tuning's peak, along its eigenvector, with unit energy. */
  record WorstCase(double decay) implements Noise {
    public WorstCase {
      if (!(decay > 0 && decay < 1)) {
        throw Refusal.ofArgument("decay", "the decay must be above 0 and below 1");
      }
    }
  }

  /** The error of a gradient over {@code size} rows of the data, drawn with replacement. */
  record Minibatch(int size) implements Noise {
    public Minibatch {
      if (size < 1) {
        throw Refusal.ofArgument("size", "a batch needs at least one row");
      }
    }
  }

  /** A noise that is written as equations. */
  non-sealed interface Block extends Noise {
    /**
     * The equations at one {@code grad} call, with sequences and random draws of their own.
     *
     * @param point where the gradient is taken
     */
    Equations at(Node point, Budget budget);

    /** Whether the error depends on where the gradient is taken. */
    default boolean readsPoint(int dim, Budget budget) {
      Node point = Node.input(dim);
      Equations equations = at(point, budget);
      List<Node> roots = new ArrayList<>(List.of(equations.error()));
      equations.updates().forEach(update -> roots.add(update.next()));
      return Graphs.inOrder(roots).contains(point);
    }
  }

  /** A block's w[k], a number or a vector, and the sequences and conditions behind it. */
  record Equations(Node error, List<Update> updates, List<Check> checks) {}

  /** Independent noises, added. */
  record Sum(List<Noise> terms) implements Noise {}
}
