package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.linalg.Gram;
import dev.mom.work.Budget;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Least squares with an l1 penalty. */
final class Lasso extends SolvedProblem implements OnData {
  /** Up to twice this many columns, a working set saves nothing. */
  private static final int FEW_COLUMNS = 100;

  /** A Newton step may end where one weight reaches 0, so a solve can take many. */
  private static final int MOST_STEPS = 2000;

  private final Dataset data;
  private final double ridge;
  private final Gram gram;
  private final MeanLoss loss;
  private final L1 penalty;

  Lasso(Dataset data, double weight, double ridge) {
    this.data = data;
    this.ridge = ridge;
    gram = new Gram(data.features(), data.targets(), ridge);
    loss = MeanLoss.squared(data, ridge, gram);
    penalty = new L1(Require.size("l1", weight), hasIntercept(data));
  }

  /** Whether the last feature is the one that `intercept: true` adds. */
  private static boolean hasIntercept(Dataset data) {
    int last = data.features().columns() - 1;
    return data.columns().get(last).equals("intercept")
        && IntStream.range(0, data.features().rows())
            .allMatch(row -> data.features().get(row, last) == 1);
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
    Optimum found = wide ? new WorkingSet(data, penalty, ridge, budget).solve() : Optimum.UNKNOWN;
    return found.minimum().isPresent() ? found : solveFrom(start(), budget);
  }

  Optimum solveFrom(double[] start, Budget budget) {
    return Newton.minimizeConvex(this, start, gram.scales(budget), MOST_STEPS, budget);
  }
}
