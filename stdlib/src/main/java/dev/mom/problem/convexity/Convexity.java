package dev.mom.problem.convexity;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a formula shows of the function that it computes. The rules of composition go up the graph
 * from the unknowns. Where they fail, a sum is regrouped so that terms cancel and quadratic terms
 * are judged together, and a function of one variable is judged piece by piece.
 */
public final class Convexity {
  /**
   * Regrouping may visit a sum once for each of its users, so it gives up after this many nodes.
   */
  private static final int MOST_REGROUPED = 2_000_000;

  /** A loss is a few operations deep. A far deeper formula is not worth splitting at its kinks. */
  private static final int DEEPEST_FORMULA = 24;

  /**
   * A node as constants in a range, times a power of another node. So x * x is seen as a square.
   */
  private record Monomial(EntryBounds factor, Node base, double exponent) {}

  private final Budget budget;
  private final QuadraticForms quadratics;
  private final List<Node> order;
  private final Map<Node, Integer> positions = new HashMap<>();
  private final Map<Node, ConvexityFacts> facts = new HashMap<>();
  private final Map<Node, ConvexityFacts> refined = new HashMap<>();
  private final Map<Node, Monomial> monomials = new HashMap<>();

  /** For a node that is an elementwise function of a single other node, that node. */
  private final Map<Node, Node> variables = new HashMap<>();

  /** How many operations lie between such a node and its variable. */
  private final Map<Node, Integer> depths = new HashMap<>();

  /** Whether kinks may be split. Within a piece they have been already. */
  private final boolean splits;

  private final ConvexityFacts result;
  private int regrouped;

  /** Analyses a number that depends on a {@link Node#input}. */
  public static Convexity of(Node value, Node input, Budget budget) {
    return new Convexity(value, input, EntryBounds.ALL, true, budget);
  }

  Convexity(Node value, Node input, EntryBounds domain, boolean splits, Budget budget) {
    this.splits = splits;
    this.budget = budget;
    quadratics = new QuadraticForms(input, budget);
    Node root = Identities.simplify(value);
    order = Graphs.inOrder(List.of(root));
    for (Node node : order) {
      budget.poll();
      positions.put(node, positions.size());
      noteVariable(node);
      facts.put(
          node, node == input ? new ConvexityFacts(domain, 1, true, true, 0, false) : derive(node));
    }
    result = refine(root);
  }

  /** Whether the function is proved convex, on the convex set where it is defined. */
  public boolean isConvex() {
    return result.convex();
  }

  /** A number that the function is never below, which may be minus infinity. */
  public double lowerBound() {
    return result.range().low();
  }

  private ConvexityFacts facts(Node node) {
    return Objects.requireNonNull(facts.get(node));
  }

  private Node variable(Node node) {
    return variables.getOrDefault(node, node);
  }

  private void noteVariable(Node node) {
    if (node.op().isElementwise()) {
      List<Node> read =
          node.arguments().stream()
              .filter(argument -> argument.op() != Op.CONSTANT)
              .map(this::variable)
              .distinct()
              .toList();
      int depth =
          1
              + node.arguments().stream()
                  .mapToInt(each -> depths.getOrDefault(each, 0))
                  .max()
                  .orElse(0);
      if (read.size() == 1 && depth <= DEEPEST_FORMULA) {
        variables.put(node, read.get(0));
        depths.put(node, depth);
      }
    }
  }

  private ConvexityFacts derive(Node node) {
    if (isLoss(node)) {
      return ConvexityFacts.of(
          EntryBounds.NOT_NEGATIVE, facts(node.argument(0).argument(0)).isAffine(), false);
    }
    // A partial sum is left as it is: the whole sum is regrouped once, by its user.
    boolean partial = node.isScalar() && isLinear(node);
    List<ConvexityFacts> arguments = new ArrayList<>();
    for (Node argument : node.arguments()) {
      arguments.add(partial ? splitAtKinks(argument) : refine(argument));
    }
    Monomial monomial = monomial(node);
    if (monomial.base() != node) {
      monomials.put(node, monomial);
    }
    return monomial.exponent() > 1 && node.op() == Op.MULTIPLY
        ? refine(monomial.base()).power(monomial.exponent()).times(monomial.factor())
        : CompositionRules.apply(node, arguments, budget);
  }

  private static boolean isLoss(Node node) {
    return node.op() == Op.ELEMENT
        && node.argument(0).op() == Op.CALL
        && node.argument(0).operator() instanceof ConvexLoss
        && node.index() == node.argument(0).size() - 1;
  }

  private Monomial known(Node node) {
    return monomials.getOrDefault(node, new Monomial(EntryBounds.of(1), node, 1));
  }

  private Monomial monomial(Node node) {
    if (node.op() == Op.MULTIPLY && facts(node.argument(0)).degree() == 0) {
      return scaled(node.argument(1), facts(node.argument(0)).range());
    } else if (node.op() == Op.MULTIPLY && facts(node.argument(1)).degree() == 0) {
      return scaled(node.argument(0), facts(node.argument(1)).range());
    } else if (node.op() == Op.DIVIDE && facts(node.argument(1)).degree() == 0) {
      return scaled(node.argument(0), facts(node.argument(1)).range().reciprocal());
    } else if (node.op() == Op.NEGATE) {
      return scaled(node.argument(0), EntryBounds.of(-1));
    } else if (node.op() == Op.MULTIPLY) {
      Monomial a = known(node.argument(0));
      Monomial b = known(node.argument(1));
      EntryBounds factor = a.factor().times(b.factor());
      if (node.argument(0) == node.argument(1)) {
        return new Monomial(factor.from(0), a.base(), 2 * a.exponent());
      } else if (a.base() == b.base()) {
        return new Monomial(factor, a.base(), a.exponent() + b.exponent());
      }
    }
    return known(node);
  }

  private Monomial scaled(Node node, EntryBounds factor) {
    Monomial inner = known(node);
    return new Monomial(inner.factor().times(factor), inner.base(), inner.exponent());
  }

  /** A node's facts, with what the costlier proofs add where the rules have shown no curvature. */
  private ConvexityFacts refine(Node node) {
    ConvexityFacts known = splitAtKinks(node);
    if (known.convex() || known.concave() || !node.isScalar()) {
      return known;
    }
    return refined.computeIfAbsent(node, unused -> regroup(node));
  }

  private ConvexityFacts splitAtKinks(Node node) {
    ConvexityFacts known = facts(node);
    Node variable = variable(node);
    if (splits && variable != node && !known.convex() && !known.concave()) {
      known = PiecewiseFunction.refine(node, known, variable, facts(variable), budget);
      facts.put(node, known);
    }
    return known;
  }

  private static boolean isLinear(Node node) {
    return switch (node.op()) {
      case ADD, SUBTRACT, NEGATE, SUM, FILL -> true;
      case MULTIPLY -> node.arguments().stream().anyMatch(factor -> factor.op() == Op.CONSTANT);
      case DIVIDE -> node.argument(1).op() == Op.CONSTANT;
      default -> false;
    };
  }

  /** Writes a number as a weighted sum of the sums of other nodes' entries, and judges those. */
  private ConvexityFacts regroup(Node root) {
    TreeMap<Integer, Double> weights = new TreeMap<>();
    weights.put(positions.get(root), 1.0);
    ConvexityFacts others = ConvexityFacts.constant(EntryBounds.of(0));
    Node quadratic = Node.ZERO;
    while (!weights.isEmpty()) {
      if (regrouped++ > MOST_REGROUPED) {
        return facts(root);
      }
      Map.Entry<Integer, Double> last = weights.pollLastEntry();
      Node node = order.get(last.getKey());
      double weight = last.getValue();
      ConvexityFacts known = facts(node);
      if (weight == 0 || known.degree() <= 1) {
        continue;
      }
      // The parts of a piecewise function need not be convex, though the whole is.
      boolean whole = variable(node) != node && (known.convex() || known.concave());
      if (isLinear(node) && !(whole && known.degree() > 2)) {
        distribute(node, weight, weights);
      } else if (known.degree() == 2) {
        quadratic = quadratic.plus(node.sum().times(weight));
      } else {
        others = others.plus(known.times(EntryBounds.of(weight)));
      }
    }
    boolean convex = others.convex() && quadratics.isConvex(quadratic);
    boolean concave = !convex && others.concave() && quadratics.isConvex(quadratic.times(-1));
    return facts(root).and(convex, concave);
  }

  private void distribute(Node node, double weight, Map<Integer, Double> weights) {
    for (int i = 0; i < node.arguments().size(); i++) {
      Node argument = node.argument(i);
      if (argument.op() != Op.CONSTANT) {
        double slope =
            switch (node.op()) {
              case NEGATE -> -1;
              case SUBTRACT -> i == 0 ? 1 : -1;
              case MULTIPLY -> node.argument(1 - i).number();
              case DIVIDE -> 1 / node.argument(1).number();
              default -> 1;
            };
        double repeats = argument.isScalar() ? node.size() : 1;
        weights.merge(positions.get(argument), weight * slope * repeats, Double::sum);
      }
    }
  }
}
