package dev.mom.problem.convexity;

import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Extremum;
import dev.mom.graph.Gather;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The facts about a node, from those about its arguments, as in disciplined convex programming. */
final class CompositionRules {
  private static final ConvexityFacts ONE = ConvexityFacts.constant(EntryBounds.of(1));

  private CompositionRules() {}

  static ConvexityFacts apply(Node node, List<ConvexityFacts> arguments, Budget budget) {
    if (arguments.isEmpty()) {
      return leaf(node);
    }
    ConvexityFacts a = arguments.get(0);
    ConvexityFacts b = arguments.get(arguments.size() - 1);
    return switch (node.op()) {
      case SLICE, FILL, ELEMENT -> a;
      case CONCAT -> arguments.stream().reduce(ConvexityFacts::union).orElseThrow();
      case SUM -> a.summed(EntryBounds.of(1), node.argument(0).size());
      case CALL -> call(node, a, budget);
      case ADD -> a.plus(b);
      case SUBTRACT -> a.plus(b.negated());
      case NEGATE -> a.negated();
      case MULTIPLY ->
          isEntropy(node, a, b) ? ConvexityFacts.of(EntryBounds.ALL, true, false) : a.times(b);
      case DIVIDE -> a.times(b.power(-1));
      case POWER -> power(a, b);
      case SQRT -> a.power(0.5);
      case ABS -> a.abs();
      case MAX -> a.max(b);
      case MIN -> a.negated().max(b.negated()).negated();
      case EXP -> a.exp();
      case EXPM1 -> a.exp().plus(ONE.negated());
      case LOG -> a.log();
      case LOG1P -> a.plus(ONE).log();
      case LOG2 -> a.log().times(EntryBounds.of(1 / Math.log(2)));
      case LOG10 -> a.log().times(EntryBounds.of(1 / Math.log(10)));
      case COSH -> cosh(a.abs());
      case SIN, COS, TANH, SIGN -> bounded(new EntryBounds(-1, 1), arguments);
      case LESS, LESS_OR_EQUAL, EQUAL -> bounded(new EntryBounds(0, 1), arguments);
      case SELECT -> {
        ConvexityFacts either = arguments.get(1).union(b);
        yield a.degree() == 0 ? either : bounded(either.range(), arguments);
      }
      default -> bounded(EntryBounds.ALL, arguments);
    };
  }

  private static ConvexityFacts leaf(Node node) {
    return switch (node.op()) {
      case CONSTANT -> ConvexityFacts.constant(EntryBounds.of(node.number()));
      case DATA -> {
        DoubleSummaryStatistics entries = Arrays.stream(node.values()).summaryStatistics();
        yield ConvexityFacts.constant(new EntryBounds(entries.getMin(), entries.getMax()));
      }
      default -> ConvexityFacts.NONE;
    };
  }

  /** A function of unknown curvature, which is still constant if its arguments are. */
  private static ConvexityFacts bounded(EntryBounds range, List<ConvexityFacts> arguments) {
    return arguments.stream().allMatch(argument -> argument.degree() == 0)
        ? ConvexityFacts.constant(range)
        : ConvexityFacts.of(range, false, false);
  }

  private static ConvexityFacts power(ConvexityFacts base, ConvexityFacts exponent) {
    if (exponent.range().low() == exponent.range().high()) {
      return base.power(exponent.range().low());
    }
    return base.range().low() >= 0
        ? base.log().times(exponent).exp()
        : bounded(EntryBounds.ALL, List.of(base, exponent));
  }

  /** log(cosh(u)) is convex and rises with |u|. */
  private static ConvexityFacts cosh(ConvexityFacts size) {
    EntryBounds range = size.range().map(Math::cosh);
    return size.degree() == 0
        ? ConvexityFacts.constant(range)
        : new ConvexityFacts(
            range,
            ConvexityFacts.HIGHER,
            false,
            false,
            size.convex() ? ConvexityFacts.LOG_CONVEX : 0,
            false);
  }

  /** Whether a product is u log(u), for an affine u. */
  private static boolean isEntropy(Node product, ConvexityFacts a, ConvexityFacts b) {
    Node left = product.argument(0);
    Node right = product.argument(1);
    return (right.op() == Op.LOG && right.argument(0) == left && a.degree() == 1)
        || (left.op() == Op.LOG && left.argument(0) == right && b.degree() == 1);
  }

  private static ConvexityFacts call(Node node, ConvexityFacts a, Budget budget) {
    if (node.operator() instanceof MatrixProduct product) {
      // A sparse matrix also has the zeros that it does not store.
      DoubleSummaryStatistics entries = new DoubleSummaryStatistics();
      entries.accept(0);
      product.matrix().forEachStored(budget, (row, column, entry) -> entries.accept(entry));
      return a.summed(new EntryBounds(entries.getMin(), entries.getMax()), node.argument(0).size());
    } else if (node.operator() instanceof Gather) {
      // The gradient of a gather adds up any number of entries.
      return a.summed(new EntryBounds(0, 1), node.argument(0).size());
    } else if (node.operator() instanceof EuclideanNorm) {
      return a.power(2).summed(EntryBounds.of(1), node.argument(0).size()).power(0.5);
    } else if (node.operator() instanceof Extremum extreme) {
      return extreme.which() == Op.MAX ? a.max(a) : a.negated().max(a.negated()).negated();
    }
    return ConvexityFacts.NONE;
  }
}
