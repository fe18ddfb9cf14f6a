package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.problem.L1;
import dev.mom.problem.Penalty;
import dev.mom.problem.minimum.Newton;
import dev.mom.problem.minimum.NumericallySolvedProblem;
import dev.mom.problem.minimum.Optimum;
import dev.mom.work.Budget;
import java.util.Optional;
import java.util.OptionalDouble;

/** Least squares with an l1 penalty. */
final class Lasso extends NumericallySolvedProblem implements MeanLossProblem {
  /** Up to twice this many columns, a working set saves nothing. */
  private static final int FEW_COLUMNS = 100;

  /** A Newton step may end where one weight reaches 0, so a solve can take many. */
  private static final int MOST_STEPS = 2000;

  private final Dataset data;
  private final double ridge;
  private final GramMatrix gram;
  private final MeanLoss loss;
  private final L1 penalty;

  Lasso(Dataset data, L1 penalty, double ridge) {
    this.data = data;
    this.ridge = ridge;
    gram = new GramMatrix(data.features(), data.targets(), ridge);
    loss = MeanLoss.squared(data, ridge, gram);
    this.penalty = penalty;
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
  public Optimum solve(Budget budget) {
    boolean wide = dim() > 2 * Math.max(data.features().rows(), FEW_COLUMNS);
    Optimum found = wide ? new WorkingSet(data, penalty, ridge, budget).solve() : Optimum.UNKNOWN;
    return found.minimum().isPresent() ? found : solveFrom(start(), budget);
  }

  Optimum solveFrom(double[] start, Budget budget) {
    return Newton.minimizeConvex(this, start, gram.scales(budget), MOST_STEPS, budget);
  }
}
