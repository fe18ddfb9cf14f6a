package dev.mom.simulation;

import dev.mom.method.Tuning;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.RowProblem;
import dev.mom.work.Refusal;

/** A tuning on a problem under noise. With its seed, it fixes every iterate of every path. */
public record Experiment(Problem problem, Tuning tuning, Noise noise, long seed) {
  /** Beyond this, doubles skip whole numbers, and k could not count the steps. */
  private static final double MOST_STEPS = 0x1p53;

  /**
   * How many steps make so many passes over a problem's rows. Without minibatches, each step is a
   * pass.
   */
  public static long stepsIn(long epochs, Problem problem, Noise noise) {
    if (!(problem instanceof RowProblem)) {
      throw Refusal.ofArgument(
          "epochs", "`epochs` needs a problem with rows of data", "give `steps` instead");
    }
    int batches = Minibatch.in(noise).map(it -> it.batches(problem)).orElse(1);
    if ((double) epochs * batches > MOST_STEPS) {
      throw Refusal.ofArgument("epochs", "so many epochs have more than 2^53 steps");
    }
    return epochs * batches;
  }
}
