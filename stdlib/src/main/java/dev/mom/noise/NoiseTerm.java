package dev.mom.noise;

import dev.mom.graph.Node;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One kind of noise. Runs and simulations need only {@link #error}. The other methods say what is
 * known of the noise in theory. Their defaults claim nothing, so exact analyses and certificates
 * refuse a new kind until it overrides them.
 */
public interface NoiseTerm extends Noise {
  @Override
  default List<NoiseTerm> terms() {
    return List.of(this);
  }

  /** The graph of what this noise adds to the gradient at one call of {@code grad}. */
  Node error(GradientCall call);

  /** How a message names the noise, after the word "under". */
  default String description() {
    return "this noise";
  }

  /** Refuses a noise that is made for another dimension. */
  default void requireDimension(long dim) {}

  /**
   * For a stationary noise that is independent of the iterate, the Gaussian noise with the same
   * mean and covariance. It gives the exact mean gap.
   */
  default Optional<Gaussian> matchingGaussian() {
    return Optional.empty();
  }

  /** The excess kurtosis of a coordinate. A noise with a matching Gaussian must state it. */
  default double excessKurtosis() {
    return Double.NaN;
  }

  /** Whether the noise is its own matching Gaussian, as the exact risk and tails need. */
  default boolean isGaussian() {
    return false;
  }

  /** Whether steps are independent, with tails no heavier than the matching Gaussian's. */
  default boolean isSubGaussian() {
    return false;
  }

  /**
   * Whether the noise has mean 0, is independent from step to step, and has the covariance that
   * {@link #rowVariance} and {@link #relativeVariance} state, which depends on the iterate.
   */
  default boolean isMultiplicative() {
    return false;
  }

  /** The noise's covariance as a multiple of that of one random row's gradient. */
  default double rowVariance() {
    return 0;
  }

  /** E|w|^2 as a multiple of the squared norm of the gradient. */
  default double relativeVariance() {
    return 0;
  }

  /**
   * The delta with which certificates can treat the noise as an error of at most delta times the
   * gradient's norm, plus one that is independent of the iterate. Empty if there is none.
   */
  default OptionalDouble relativeBound() {
    return matchingGaussian().isPresent() ? OptionalDouble.of(0) : OptionalDouble.empty();
  }

  /** Whether the noise may depend on the iterate in a way that the exact analysis cannot follow. */
  default boolean hasUnknownFeedback(Problem problem, Budget budget) {
    return !isMultiplicative() && relativeBound().orElse(1) > 0;
  }
}
