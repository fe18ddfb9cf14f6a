package dev.mom.simulation;

import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.linalg.DenseMatrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * One path of an experiment, from its start to where it stopped.
 *
 * @param x the last iterate, which must not be changed
 * @param path the iterates, with x[k] in row k, if they were kept
 * @param trace gives the columns k, f and grad_norm. Measuring them can cost far more than the
 *     steps do, so it runs the path again, unless the path calls a host's or a script's function
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Run(
    Status status,
    long steps,
    double[] x,
    double f,
    Optional<DenseMatrix> path,
    Function<Budget, Trace> trace) {
  /** Why a run stopped. */
  public enum Status {
    CONVERGED,
    BUDGET,
    DIVERGED
  }

  /**
   * When a run stops, and what it keeps.
   *
   * @param tolerance a bound on the norm of the noise-free gradient, or of the gradient mapping
   */
  public record Options(long steps, OptionalDouble tolerance, boolean keepPath) {
    public Options {
      if (!(tolerance.orElse(0) >= 0)) {
        throw Refusal.ofArgument("tol", "`tol` must not be negative");
      }
    }
  }

  /** Runs the path that is number 0 in an {@link Ensemble} of the same experiment. */
  public static Run of(Experiment experiment, Options options, Budget budget) {
    return new Runner(experiment, options, budget).run();
  }

  /** About how many operations a step takes: infinitely many if it calls foreign code. */
  public static double stepCost(Experiment experiment, Budget budget) {
    KernelProgram moves = new ExperimentGraph(experiment, budget).program(List.of(), List.of());
    return moves.traits().foreign()
        ? Double.POSITIVE_INFINITY
        : new KernelPlan(moves, 1, budget).stepCost();
  }

  public Trace trace(Budget budget) {
    return trace.apply(budget);
  }
}
