package dev.mom.certificate;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Problem;
import dev.mom.problem.SmoothClass;
import dev.mom.work.Refusal;
import java.util.OptionalDouble;

/**
 * Errors that are independent from step to step, with tails no heavier than a Gaussian's.
 *
 * @param variance that Gaussian's variance in each direction
 * @param bias the most that the norm of the errors' mean can be
 * @param total the errors' own variance, over all directions
 */
record SubGaussian(double dim, double variance, double bias, double total) {
  /** Takes the name of the bound that needs them, for messages. */
  static SubGaussian of(String bound, Noise noise, Problem problem, OptionalDouble givenDim) {
    double dim = dimension(noise, problem, givenDim);
    double variance = 0;
    double bias = 0;
    double total = 0;
    for (NoiseTerm term : noise.terms()) {
      if (!term.isSubGaussian()) {
        throw new Refusal(
            "`" + bound + "` needs Gaussian or uniform noise that is independent from step to step",
            "the Gaussian noise may have a bias");
      }
      Noise.Gaussian gaussian = term.matchingGaussian().orElseThrow();
      gaussian.requireDimension((long) dim);
      total += gaussian.variance();
      variance +=
          gaussian.covariance().isPresent()
              ? Math.min(gaussian.variance(), largestRowSum(gaussian.covariance().get()))
              : gaussian.variance() / dim;
      double[] entries = gaussian.bias().stream().mapToDouble(entry -> entry).toArray();
      bias += Vectors.norm(entries) * (entries.length == 1 ? Math.sqrt(dim) : 1);
    }
    return new SubGaussian(dim, variance, bias, total);
  }

  /** How many directions of that Gaussian make up the total variance. For white noise it is all. */
  double evenDimensions() {
    return variance == 0 ? dim : total / variance;
  }

  /** Where nothing tells the dimension, it is 1, which has the heaviest tails for its variance. */
  private static double dimension(Noise noise, Problem problem, OptionalDouble given) {
    if (!(problem instanceof SmoothClass)) {
      if (given.isPresent() && given.getAsDouble() != problem.dim()) {
        throw Refusal.ofArgument("dim", "the problem has dimension " + problem.dim());
      }
      return problem.dim();
    }
    if (given.isPresent()) {
      if (given.getAsDouble() < 1) {
        throw Refusal.ofArgument("dim", "`dim` must be at least 1");
      }
      return given.getAsDouble();
    }
    int size =
        noise.terms().stream()
            .flatMap(term -> term.matchingGaussian().stream())
            .mapToInt(term -> term.covariance().map(Matrix::rows).orElse(term.bias().size()))
            .max()
            .orElse(0);
    if (size == 1) {
      throw new Refusal(
          "a bias of one number for all coordinates needs the dimension", "give `dim:`");
    }
    return Math.max(1, size);
  }

  /** No eigenvalue is larger. */
  private static double largestRowSum(Matrix matrix) {
    double largest = 0;
    for (int i = 0; i < matrix.rows(); i++) {
      double sum = 0;
      for (int j = 0; j < matrix.columns(); j++) {
        sum += Math.abs(matrix.get(i, j));
      }
      largest = Math.max(largest, sum);
    }
    return largest;
  }
}
