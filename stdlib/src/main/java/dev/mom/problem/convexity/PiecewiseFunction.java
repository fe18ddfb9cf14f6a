package dev.mom.problem.convexity;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Shape;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A function of one variable with kinks or branches, such as Huber's loss or softplus. It is convex
 * if each piece is, the pieces meet, and the slope does not fall where they do.
 */
final class PiecewiseFunction {
  private static final int MOST_PIECES = 32;

  /** How far rounding may part the values, or the slopes, of two pieces that meet. */
  private static final double ROUNDING = 1e-14;

  /** Stands for minus infinity where a slope is evaluated. Its square is still finite. */
  private static final double FAR_LEFT = -1e150;

  private static final Set<Op> SWITCHES =
      Set.of(Op.ABS, Op.SIGN, Op.MAX, Op.MIN, Op.LESS, Op.LESS_OR_EQUAL);

  private static final Set<Op> AFFINE =
      Set.of(Op.INPUT, Op.CONSTANT, Op.ADD, Op.SUBTRACT, Op.NEGATE, Op.MULTIPLY, Op.DIVIDE);

  private record Piece(EntryBounds domain, Node formula) {}

  private final Node t = Node.input(Shape.NUMBER);
  private final List<Piece> pieces = new ArrayList<>();
  private final Node whole;
  private final Budget budget;

  /** A point inside the piece at hand where a branch changes, or NaN. */
  private double kink = Double.NaN;

  /** Takes the formula's nodes with arguments before their users, and so without the variable. */
  private PiecewiseFunction(List<Node> formula, Node variable, Budget budget) {
    this.budget = budget;
    Map<Node, Node> copies = new HashMap<>(Map.of(variable, t));
    Node last = t;
    for (Node node : formula) {
      last = node.with(node.arguments().stream().map(copies::get).toList());
      copies.put(node, last);
    }
    whole = last;
  }

  /** Adds to the facts about a node that is an elementwise function of {@code variable}. */
  static ConvexityFacts refine(
      Node node, ConvexityFacts known, Node variable, ConvexityFacts inner, Budget budget) {
    List<Node> formula = Graphs.inOrder(List.of(node), new HashSet<>(Set.of(variable)));
    if (!(inner.convex() || inner.concave())
        || formula.stream().anyMatch(each -> each.op().isBitwise() || each.op() == Op.MULTIPLY_ADD)
        || formula.stream().noneMatch(each -> SWITCHES.contains(each.op()))) {
      return known;
    }
    PiecewiseFunction function = new PiecewiseFunction(formula, variable, budget);
    if (!function.split(inner.range())) {
      return known;
    }
    return known.and(function.keepsConvex(1, inner), function.keepsConvex(-1, inner));
  }

  /** Lists the pieces from left to right. False if there are too many. */
  private boolean split(EntryBounds domain) {
    kink = Double.NaN;
    Node formula = new Rewriter(node -> branch(node, domain)).rewrite(whole);
    double at = kink;
    if (Double.isNaN(at)) {
      pieces.add(new Piece(domain, formula));
      return pieces.size() <= MOST_PIECES;
    }
    return split(new EntryBounds(domain.low(), at)) && split(new EntryBounds(at, domain.high()));
  }

  /** The branch that a node takes throughout a domain, if its condition is affine. */
  private Node branch(Node node, EntryBounds domain) {
    if (!SWITCHES.contains(node.op())) {
      return node;
    }
    Node a = node.argument(0);
    Node b = node.op().arity() == 2 ? node.argument(1) : Node.ZERO;
    Node excess = a.minus(b);
    boolean smooth =
        Graphs.inOrder(List.of(excess)).stream().allMatch(each -> AFFINE.contains(each.op()));
    Node slope = smooth ? Gradient.of(excess, t) : t;
    if (slope.op() != Op.CONSTANT || !Double.isFinite(slope.number() + at(excess, 0))) {
      return node;
    }
    double root = -at(excess, 0) / slope.number();
    if (root > domain.low() && root < domain.high()) {
      kink = root;
      return node;
    }
    double sign =
        Math.signum(
            slope.isConstant(0) ? at(excess, 0) : slope.number() * (root <= domain.low() ? 1 : -1));
    return switch (node.op()) {
      case ABS -> a.times(sign);
      case SIGN -> Node.constant(sign);
      case MAX -> sign > 0 ? a : b;
      case MIN -> sign > 0 ? b : a;
      default -> Node.constant(node.op().apply(sign, 0));
    };
  }

  /** Whether sign times this function, of a variable with the given facts, is convex. */
  private boolean keepsConvex(int sign, ConvexityFacts inner) {
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      Node formula = piece.formula().times(sign);
      if (!new Convexity(formula, t, piece.domain(), false, budget).isConvex()
          || (i > 0 && !joins(pieces.get(i - 1), piece, sign))) {
        return false;
      }
    }
    Piece first = pieces.get(0);
    Piece last = pieces.get(pieces.size() - 1);
    return inner.isAffine()
        || (inner.convex() && sign * slope(first, Math.max(first.domain().low(), FAR_LEFT)) >= 0)
        || (inner.concave() && sign * slope(last, Math.min(last.domain().high(), -FAR_LEFT)) <= 0);
  }

  private boolean joins(Piece left, Piece right, int sign) {
    double point = right.domain().low();
    double value = at(whole, point);
    double before = slope(left, point);
    double after = slope(right, point);
    double steepness = Math.abs(before) + Math.abs(after);
    double slack = ROUNDING * (Math.abs(value) + steepness * Math.abs(point));
    return Math.abs(at(left.formula(), point) - value) <= slack
        && Math.abs(at(right.formula(), point) - value) <= slack
        && sign * (after - before) >= -ROUNDING * steepness;
  }

  private double slope(Piece piece, double point) {
    return at(Gradient.of(piece.formula(), t), point);
  }

  /** Nodes on constants fold as they are built, so substituting a number evaluates a formula. */
  private double at(Node formula, double point) {
    Node value = Graphs.substitute(formula, t, Node.constant(point));
    return value.op() == Op.CONSTANT ? value.number() : Double.NaN;
  }
}
