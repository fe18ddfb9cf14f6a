package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.problem.Model;
import dev.mom.problem.ModelForm;
import dev.mom.problem.Penalty;
import dev.mom.problem.minimum.Newton;
import dev.mom.problem.minimum.Optimum;
import dev.mom.problem.penalty.EntrywisePenalty;
import dev.mom.work.Budget;
import java.util.Optional;

/** A model of a dataset plus a penalty, such as the lasso. */
final class PenalizedModel extends PenalizedProblem.OnRows implements Model {
  /** Up to twice this many columns, a working set saves nothing. */
  private static final int FEW_COLUMNS = 100;

  /** A Newton step may end where one weight reaches a kink, so a solve can take many. */
  private static final int MOST_STEPS = 2000;

  private final Model smooth;
  private final Penalty penalty;

  PenalizedModel(Model smooth, Penalty penalty) {
    super(smooth, penalty);
    this.smooth = smooth;
    this.penalty = penalty;
  }

  @Override
  public ModelForm form() {
    return smooth.form();
  }

  @Override
  public boolean isFree(int entry) {
    return smooth.isFree(entry);
  }

  @Override
  public Model on(Dataset data, Budget budget) {
    return new PenalizedModel(smooth.on(data, budget), penalty);
  }

  @Override
  public Node meanLoss(Node x) {
    return smooth.meanLoss(x);
  }

  @Override
  public Optional<Node> accuracy(Node x) {
    return smooth.accuracy(x);
  }

  /** Least squares is convex, and its mu can be costly to find. */
  @Override
  boolean isSmoothPartConvex(Budget budget) {
    return smooth instanceof LinearRegression || super.isSmoothPartConvex(budget);
  }

  @Override
  Optimum descend(Budget budget) {
    if (!(penalty instanceof EntrywisePenalty entrywise && isConvex(budget))) {
      return super.descend(budget);
    }
    boolean wide = dim() > 2 * Math.max(rows(), FEW_COLUMNS);
    Optimum found =
        wide && !entrywise.isBounded() && smooth instanceof LinearRegression squares
            ? new WorkingSet(squares, entrywise, budget).solve()
            : Optimum.UNKNOWN;
    return found.minimum().isPresent() ? found : solveFrom(new double[dim()], budget);
  }

  Optimum solveFrom(double[] start, Budget budget) {
    return Newton.minimizeConvex(this, start, smooth.scales(budget), MOST_STEPS, budget);
  }
}
