package dev.mom.problem.minimum;

import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Extremum;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.Vectors;
import dev.mom.problem.DeclaredFacts;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** A problem's value and first two derivatives as Java functions, for one thread. */
public final class Derivatives {
  /** What a call costs beyond its arithmetic, and what a host's function may cost. */
  private static final double CALL_COST = 500;

  private static final double FOREIGN_COST = 1e5;

  /**
   * The cube root of the rounding unit, which is the best relative step of a central difference.
   */
  private static final double DIFFERENCE_STEP = 6e-6;

  /** Near 0, differences are taken as if x had this size, so that they do not vanish. */
  private static final double LEAST_SIZE = 1e-2;

  /** A difference confirms an exact derivative if the two agree to this share. */
  private static final double AGREEMENT = 1e-5;

  /** Differences over two steps part by less on a smooth f, even in a host's float32. */
  private static final double JUMP = 1e-3;

  private static final double HOST_JUMP = 0.2;

  private final int dim;
  private final UnaryOperator<double[]> gradientAndValue;
  private final BinaryOperator<double[]> curvature;
  private final double cost;
  private final boolean foreign;
  private final boolean kinked;
  private double calls;

  public Derivatives(Problem problem, Budget budget) {
    dim = problem.dim();
    Node x = Node.input(dim);
    Node both = Node.concat(List.of(problem.gradient(x), problem.objective(x)));
    gradientAndValue = new CompiledFunction(x, both).prepare(budget);
    curvature = compileCurvature(problem, budget);
    List<Node> nodes = Graphs.inOrder(List.of(both));
    foreign = DeclaredFacts.callsHost(both);
    kinked = foreign || nodes.stream().anyMatch(Derivatives::hasKink);
    cost = CALL_COST + nodes.stream().mapToDouble(Derivatives::cost).sum();
  }

  private static boolean hasKink(Node node) {
    return switch (node.op()) {
      case CALL -> node.operator() instanceof EuclideanNorm || node.operator() instanceof Extremum;
      case SQRT, ABS, MAX, MIN, SELECT, SIGN, LESS, LESS_OR_EQUAL -> true;
      default -> false;
    };
  }

  private static double cost(Node node) {
    if (node.op() != Op.CALL) {
      return node.size();
    }
    return node.operator().cost(node) + (node.operator().isForeign() ? FOREIGN_COST : 0);
  }

  private BinaryOperator<double[]> compileCurvature(Problem problem, Budget budget) {
    Node pair = Node.input(2 * dim);
    Node direction = pair.slice(dim, 2 * dim);
    Node product;
    try {
      product = problem.hessianTimes(pair.slice(0, dim), direction);
    } catch (Refusal opaque) {
      return (x, v) -> difference(x, v, DIFFERENCE_STEP);
    }
    UnaryOperator<double[]> exact = new CompiledFunction(pair, product.filled(dim)).prepare(budget);
    return (x, v) -> {
      double[] joined = Arrays.copyOf(x, 2 * dim);
      System.arraycopy(v, 0, joined, dim, dim);
      return exact.apply(joined);
    };
  }

  private double[] difference(double[] x, double[] direction, double share) {
    double length = Vectors.largest(direction);
    if (length == 0) {
      return new double[dim];
    }
    double step = share * Math.max(Vectors.largest(x), LEAST_SIZE) / length;
    double[] ahead = x.clone();
    double[] behind = x.clone();
    Vectors.addScaled(step, direction, ahead);
    Vectors.addScaled(-step, direction, behind);
    double[] change = Arrays.copyOf(gradientAndValue(ahead), dim);
    Vectors.addScaled(-1, gradientAndValue(behind), change);
    return Vectors.scale(0.5 / step, change);
  }

  /** The smooth part's gradient, and then f with its penalty. */
  double[] gradientAndValue(double[] x) {
    calls++;
    return gradientAndValue.apply(x);
  }

  /** The Hessian at x times a direction, by differences where the gradient is opaque. */
  double[] curvature(double[] x, double[] direction) {
    calls++;
    return curvature.apply(x, direction);
  }

  /**
   * As {@link #curvature}, also where a smooth f is written with kinks. The rule that gives norm(x)
   * the slope 0 at 0 hides the curvature of norm(x)^2 there, and differences do not. Refuses at a
   * real kink.
   */
  public double[] checkedCurvature(double[] x, double[] direction) {
    double[] exact = curvature(x, direction);
    if (!kinked) {
      return exact;
    }
    double[] differenced = foreign ? exact : difference(x, direction, DIFFERENCE_STEP);
    if (!foreign && agree(exact, differenced, AGREEMENT)) {
      return exact;
    }
    // Where the gradient jumps, a difference grows as its step shrinks.
    double[] coarse = difference(x, direction, 10 * DIFFERENCE_STEP);
    if (Vectors.largest(differenced) > Vectors.largest(coarse)
        && !agree(coarse, differenced, foreign ? HOST_JUMP : JUMP)) {
      throw Refusal.ofArgument(
          "problem", "f has a kink at its minimizer, and so no second derivative there");
    }
    return differenced;
  }

  private static boolean agree(double[] a, double[] b, double share) {
    double[] gap = a.clone();
    Vectors.addScaled(-1, b, gap);
    return Vectors.largest(gap) <= share * Vectors.largest(b);
  }

  /** Whether the objective calls a host's function. */
  boolean isForeign() {
    return foreign;
  }

  /** About how many operations one call takes. */
  double cost() {
    return cost;
  }

  /** Counts other work as so many calls. */
  void charge(double operations) {
    calls += operations / cost;
  }

  double calls() {
    return calls;
  }
}
