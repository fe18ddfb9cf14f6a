package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.linalg.Gram;
import dev.mom.work.Budget;
import java.util.Optional;
import java.util.OptionalDouble;

/** Least squares with an l1 penalty. */
final class Lasso extends SolvedProblem implements OnData {
  private final Gram gram;
  private final MeanLoss loss;
  private final L1 penalty;

  Lasso(Dataset data, double weight, double ridge, Gram gram) {
    this.gram = gram;
    loss = MeanLoss.squared(data, ridge, gram);
    penalty = new L1(Require.size("l1", weight));
  }

  @Override
  public MeanLoss loss() {
    return loss;
  }

  @Override
  public Optional<Penalty> penalty() {
    return Optional.of(penalty);
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(gram.smallest(budget));
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(gram.largest(budget));
  }

  @Override
  Optimum solve(Budget budget) {
    return Newton.minimizeConvex(this, gram.scales(budget), 2000, budget);
  }
}
