package dev.mom.problem.minimum;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.Vectors;
import dev.mom.problem.Penalty;
import dev.mom.problem.Problem;
import dev.mom.problem.minimum.Newton.End;
import dev.mom.problem.minimum.Newton.Place;
import dev.mom.problem.penalty.Ball;
import dev.mom.problem.penalty.EntrywisePenalty;
import dev.mom.problem.penalty.PartialPenalty;
import dev.mom.problem.penalty.Simplex;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Minimizes a convex problem over a ball or the simplex by the method of multipliers. Each set
 * fixes one size of x, its norm or its sum. A term that grows with the excess of that size takes
 * the constraint's place, so {@link Newton} can solve each round, however the unknowns are scaled.
 */
public final class MultiplierSearch {
  private static final int MOST_ROUNDS = 60;
  private static final int NEWTON_STEPS = 500;

  /** Each round may take some seconds of arithmetic. */
  private static final double WORK = 1e10;

  /** A size that misses by this share is met, up to the rounding of Newton's method. */
  private static final double MET = 1e-12;

  /** A round that leaves more than this share of the miss makes the term stiffer by its inverse. */
  private static final double SLOW = 0.1;

  private final Problem problem;
  private final int[] covered;
  private final boolean isBall;
  private final double size;
  private final Budget budget;
  private double multiplier;
  private double stiffness;

  private MultiplierSearch(Problem problem, int[] covered, Penalty set, Budget budget) {
    this.problem = problem;
    this.covered = covered;
    this.budget = budget;
    isBall = set instanceof Ball;
    size = set instanceof Ball ball ? ball.radius() : ((Simplex) set).total();
  }

  /**
   * The minimum of a convex problem. It is unknown under any other penalty.
   *
   * @param scales positive numbers in proportion to the Hessian's diagonal, or all ones
   */
  public static Optimum minimize(Problem problem, double[] scales, Budget budget) {
    Penalty set = problem.penalty().orElseThrow();
    int[] covered = IntStream.range(0, problem.dim()).toArray();
    if (set instanceof PartialPenalty partial) {
      set = partial.penalty();
      covered = partial.covered();
    }
    return set instanceof Simplex || (set instanceof Ball ball && ball.radius() > 0)
        ? new MultiplierSearch(problem, covered, set, budget).search(scales)
        : Optimum.UNKNOWN;
  }

  private Optimum search(double[] scales) {
    double[] x = new double[problem.dim()];
    stiffness = 1;
    double atZero = Math.abs(newton(scales).evaluate(x).value);
    stiffness = atZero > 0 && Double.isFinite(atZero) ? atZero : 1;
    double lastMiss = Double.POSITIVE_INFINITY;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Newton newton = newton(scales);
      Place place = newton.descend(x, NEWTON_STEPS);
      x = place.x;
      double[] entries = Arrays.stream(covered).mapToDouble(entry -> place.x[entry]).toArray();
      double share = (isBall ? Vectors.norm(entries) : Arrays.stream(entries).sum()) / size;
      double excess = isBall ? (share * share - 1) / 2 : share - 1;
      // Inside a ball, the multiplier falls to 0 and no further.
      double miss = isBall ? Math.max(excess, -multiplier / stiffness) : excess;
      if (Math.abs(miss) <= MET && place.end == End.STATIONARY) {
        return scaledBy(Math.abs(excess) <= MET ? 1 / share : 1, x);
      }
      if (newton.isSpent() || !Double.isFinite(miss)) {
        break;
      }
      multiplier += stiffness * miss;
      stiffness /= Math.abs(miss) > Math.max(MET, SLOW * lastMiss) ? SLOW : 1;
      lastMiss = Math.abs(miss);
    }
    return Optimum.UNKNOWN;
  }

  private Newton newton(double[] scales) {
    Problem round = new Round();
    return new Newton(round, new Derivatives(round, budget), scales, WORK, budget);
  }

  private Optimum scaledBy(double factor, double[] x) {
    for (int entry : covered) {
      x[entry] *= factor;
    }
    double value = new Derivatives(problem, budget).gradientAndValue(x)[x.length];
    return Double.isFinite(value) ? Optimum.at(x, value) : Optimum.UNKNOWN;
  }

  /** The smooth part plus the term for the present multiplier, within the simplex's bounds of 0. */
  private final class Round implements Problem {
    private final Node point = Node.input(dim());
    private final Node term;
    private final Node slope;

    Round() {
      Node shares = point.gather(covered).times(1 / size);
      Node excess = isBall ? shares.dot(shares).plus(-1).times(0.5) : shares.sum().plus(-1);
      Node shifted = excess.plus(multiplier / stiffness);
      Node pressing = isBall ? Node.apply(Op.MAX, shifted, Node.ZERO) : shifted;
      term = pressing.times(pressing).times(stiffness / 2);
      slope = Gradient.of(term, point);
    }

    @Override
    public int dim() {
      return problem.dim();
    }

    @Override
    public double[] start() {
      return problem.start();
    }

    @Override
    public Node value(Node x) {
      return problem.value(x).plus(Graphs.substitute(term, point, x));
    }

    @Override
    public Node gradient(Node x) {
      return problem.gradient(x).plus(Graphs.substitute(slope, point, x));
    }

    @Override
    public Node hessianTimes(Node x, Node direction) {
      Node bend = Gradient.of(slope.dot(direction), point);
      return problem.hessianTimes(x, direction).plus(Graphs.substitute(bend, point, x));
    }

    @Override
    public Optional<Penalty> penalty() {
      if (isBall) {
        return Optional.empty();
      }
      double[] lows = Vectors.filled(dim(), Double.NEGATIVE_INFINITY);
      Arrays.stream(covered).forEach(entry -> lows[entry] = 0);
      return Optional.of(
          EntrywisePenalty.box(Node.data(lows), Node.constant(Double.POSITIVE_INFINITY)));
    }
  }
}
