package dev.mom.problem.minimum;

import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.Optional;
import java.util.OptionalDouble;

/** A problem whose minimum is found numerically, on first need. */
public abstract class NumericallySolvedProblem implements Problem {
  private final Lazy<Optimum> optimum = new Lazy<>(this::solve);

  public abstract Optimum solve(Budget budget);

  @Override
  public OptionalDouble minimum(Budget budget) {
    return optimum.get(budget).minimum();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return optimum.get(budget).minimizer();
  }
}
