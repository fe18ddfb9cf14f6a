package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.linalg.Gram;
import dev.mom.work.Budget;
import java.util.Optional;
import java.util.OptionalDouble;

/** Least squares with an l1 penalty. */
final class Lasso extends SolvedProblem implements OnData {
  private static final int FEW_COLUMNS = 100;

  private final Dataset data;
  private final double ridge;
  private final Gram gram;
  private final MeanLoss loss;
  private final L1 penalty;

  Lasso(Dataset data, double weight, double ridge, Gram gram) {
    this.data = data;
    this.ridge = ridge;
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
    boolean wide = dim() > 2 * Math.max(data.features().rows(), FEW_COLUMNS);
    Optimum found =
        wide ? new WorkingSet(data, penalty.weight(), ridge, budget).solve() : Optimum.UNKNOWN;
    return found.minimum().isPresent() ? found : solveFrom(start(), budget);
  }

  Optimum solveFrom(double[] start, Budget budget) {
    return Newton.minimizeConvex(this, start, gram.scales(budget), 2000, budget);
  }
}
