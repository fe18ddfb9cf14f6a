package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.problem.objective.Problems;
import dev.mom.work.Budget;

/** The linear models with a plain ridge, starting from 0. */
public final class DataModels {
  private static final Budget FREE = Budget.unlimited(1);

  private DataModels() {}

  public static LeastSquares leastSquares(Dataset data, double ridge) {
    return Problems.leastSquares(data, Ridge.of(ridge), Point.ZEROS, FREE);
  }

  static Model logistic(Dataset data, double ridge, Budget budget) {
    return Problems.logistic(data, Ridge.of(ridge), Point.ZEROS, budget);
  }

  static Model lasso(Dataset data, double l1, double ridge) {
    return Problems.lasso(data, l1, Ridge.of(ridge), Point.ZEROS, FREE);
  }
}
