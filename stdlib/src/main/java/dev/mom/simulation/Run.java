package dev.mom.simulation;

import dev.mom.kernel.Plan;
import dev.mom.kernel.Program;
import dev.mom.linalg.DenseMatrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** One path of an experiment, from its start to where it stopped. */
public final class Run {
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

  private final Status status;
  private final long steps;
  private final double[] x;
  private final double f;
  private final Optional<DenseMatrix> path;
  private final Function<Budget, Trace> trace;

  Run(
      Status status,
      long steps,
      double[] x,
      double f,
      Optional<DenseMatrix> path,
      Function<Budget, Trace> trace) {
    this.status = status;
    this.steps = steps;
    this.x = x;
    this.f = f;
    this.path = path;
    this.trace = trace;
  }

  /** Runs the path that is number 0 in an {@link Ensemble} of the same experiment. */
  public static Run of(Experiment experiment, Options options, Budget budget) {
    return new Runner(experiment, options, budget).run();
  }

  /** About how many operations a step takes: infinitely many if it calls foreign code. */
  public static double stepCost(Experiment experiment, Budget budget) {
    Program moves = new Dynamics(experiment, budget).program(List.of(), List.of());
    return moves.shape().foreign()
        ? Double.POSITIVE_INFINITY
        : new Plan(moves, 1, budget).stepCost();
  }

  public Status status() {
    return status;
  }

  public long steps() {
    return steps;
  }

  /** The last iterate. The array must not be changed. */
  public double[] x() {
    return x;
  }

  public double f() {
    return f;
  }

  /** The iterates, with x[k] in row k, if they were kept. */
  public Optional<DenseMatrix> path() {
    return path;
  }

  /**
   * The columns k, f and grad_norm. Measuring them can cost far more than the steps do, so the path
   * is run again for them, unless it calls foreign code.
   */
  public Trace trace(Budget budget) {
    return trace.apply(budget);
  }
}
