package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.Point;
import dev.mom.problem.ProblemArguments;
import dev.mom.problem.RowProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The mean of (u'v - rating)^2 / 2 over observed ratings, plus ridge |x|^2 / 2. The point holds
 * each user's factors u and then each item's factors v. It is not convex, and has no known minimum.
 */
public final class MatrixFactorization implements RowProblem {
  /** Zero is a saddle point, so the start is random, with this standard deviation. */
  private static final double START_DEVIATION = 0.1;

  private static final int RATINGS_PER_POLL = 1 << 14;

  /** Where each rating's two factors begin in the point. */
  private final int[] userStarts;

  private final int[] itemStarts;
  private final double[] ratings;
  private final int rank;
  private final double ridge;
  private final double[] start;
  private final Operator value = new Value();
  private final Operator gradient = new Slopes();

  /**
   * Users and items are each numbered from 0. The three arrays have an entry for each rating. The
   * start is random unless it is given.
   */
  public MatrixFactorization(
      int[] users,
      int[] items,
      double[] ratings,
      int rank,
      double ridge,
      long seed,
      @Nullable Point given,
      Budget budget) {
    if (ratings.length == 0) {
      throw Refusal.ofArgument("ratings", "there are no ratings to fit");
    }
    ProblemArguments.atLeast("rank", rank, 1);
    this.ratings = ProblemArguments.finite("ratings", ratings);
    this.rank = rank;
    this.ridge = ProblemArguments.size("ridge", ridge);
    int userCount = Arrays.stream(users).max().orElseThrow() + 1;
    int itemCount = Arrays.stream(items).max().orElseThrow() + 1;
    start = Matrices.allocate((long) userCount + itemCount, rank, budget);
    budget.reserve(8L * ratings.length);
    userStarts = Arrays.stream(users).map(user -> user * rank).toArray();
    itemStarts = Arrays.stream(items).map(item -> (userCount + item) * rank).toArray();
    // Random's algorithm is specified, so a seed gives the same start on every JDK.
    Random random = new Random(seed);
    for (int i = 0; i < start.length; i++) {
      if (i % RATINGS_PER_POLL == 0) {
        budget.poll();
      }
      start[i] = START_DEVIATION * random.nextGaussian();
    }
    if (given != null) {
      System.arraycopy(given.checked("start", dim()).entries(dim()), 0, start, 0, dim());
    }
  }

  @Override
  public int dim() {
    return start.length;
  }

  @Override
  public int rows() {
    return ratings.length;
  }

  @Override
  public double[] start() {
    return start;
  }

  @Override
  public Node value(Node x) {
    return Node.call(value, Shape.NUMBER, x).plus(x.dot(x).times(ridge / 2));
  }

  @Override
  public Node gradient(Node x) {
    return Node.call(gradient, dim(), x).plus(x.times(ridge));
  }

  @Override
  public Node batchGradient(Node x, Node batch) {
    return Node.call(gradient, dim(), x, batch).plus(x.times(ridge));
  }

  @Override
  public Node batchValue(Node x, Node batch) {
    return Node.call(value, Shape.NUMBER, x, batch).plus(x.dot(x).times(ridge / 2));
  }

  /** u'v - rating, at the point that begins at x. */
  private double error(int row, double[] memory, int x, Budget budget, int done) {
    if (done % RATINGS_PER_POLL == RATINGS_PER_POLL - 1) {
      budget.poll();
    }
    int user = x + userStarts[row];
    int item = x + itemStarts[row];
    double error = -ratings[row];
    for (int j = 0; j < rank; j++) {
      error += memory[user + j] * memory[item + j];
    }
    return error;
  }

  /** How many ratings a call reads: those that its second argument lists, or else all. */
  private int count(Node call) {
    return call.arguments().size() == 2 ? call.argument(1).size() : rows();
  }

  /** The mean loss. */
  private final class Value implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      boolean listed = call.arguments().size() == 2;
      int count = count(call);
      return (memory, arguments, result) -> {
        double squares = 0;
        for (int i = 0; i < count; i++) {
          int row = listed ? (int) memory[arguments[1] + i] : i;
          double error = error(row, memory, arguments[0], budget, i);
          squares += error * error;
        }
        memory[result] = squares / (2.0 * count);
      };
    }

    @Override
    public double cost(Node call) {
      return 2.0 * rank * count(call);
    }

    @Override
    public Node adjoint(Node call, int argument, Node resultAdjoint) {
      return Node.call(gradient, dim(), call.argument(0)).times(resultAdjoint);
    }
  }

  /** The mean loss's gradient. */
  private final class Slopes implements Operator {

    @Override
    public Code prepare(Node call, Budget budget) {
      boolean listed = call.arguments().size() == 2;
      int count = count(call);
      double scale = 1.0 / count;
      return (memory, arguments, result) -> {
        Arrays.fill(memory, result, result + dim(), 0);
        int x = arguments[0];
        for (int i = 0; i < count; i++) {
          int row = listed ? (int) memory[arguments[1] + i] : i;
          double slope = scale * error(row, memory, x, budget, i);
          int user = userStarts[row];
          int item = itemStarts[row];
          for (int j = 0; j < rank; j++) {
            memory[result + user + j] += slope * memory[x + item + j];
            memory[result + item + j] += slope * memory[x + user + j];
          }
        }
      };
    }

    @Override
    public double cost(Node call) {
      return 6.0 * rank * count(call) + dim();
    }
  }
}
