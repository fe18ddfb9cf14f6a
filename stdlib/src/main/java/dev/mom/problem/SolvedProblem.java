package dev.mom.problem;

import dev.mom.work.Budget;
import dev.mom.work.Kept;
import java.util.Optional;
import java.util.OptionalDouble;

/** A problem whose minimum is found numerically, on first need. */
abstract class SolvedProblem implements Problem {
  private final Kept<Optimum> optimum = new Kept<>(this::solve);

  abstract Optimum solve(Budget budget);

  @Override
  public OptionalDouble minimum(Budget budget) {
    return optimum.get(budget).minimum();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return optimum.get(budget).minimizer();
  }
}
