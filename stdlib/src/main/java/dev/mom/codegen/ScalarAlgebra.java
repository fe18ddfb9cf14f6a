package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on coefficients that notices cancellation, so that (1 + beta) - beta is 1. Each
 * expression is evaluated at one random point modulo a large prime. Two with the same residue are
 * the same rational function (the Schwartz-Zippel lemma), and the shorter stands for both.
 */
final class ScalarAlgebra {
  private static final BigInteger PRIME = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);

  /** A sum of two constants that is this many roundings from 0 or 1 was meant to be that. */
  private static final int ROUNDINGS = 2;

  /** A division can fail where an equal polynomial cannot, so it never counts as the shorter. */
  private static final int SIZE_OF_DIVISION = 1_000_000;

  private record Fingerprint(BigInteger residue, double size) {}

  private final Rewriter merging = Rewriter.merging();
  private final Random random = new Random(0);
  private final Set<Node> listed = new HashSet<>();
  private final Map<Node, Fingerprint> fingerprints = new HashMap<>();
  private final Map<BigInteger, Node> shortest = new HashMap<>();

  ScalarAlgebra() {
    simplified(Node.ZERO);
    simplified(Node.ONE);
  }

  /** The one node that stands for all that are spelled like this one. */
  Node merged(Node node) {
    return merging.rewrite(node);
  }

  Node plus(Node a, Node b) {
    if (a.op() == Op.CONSTANT && b.op() == Op.CONSTANT) {
      double sum = a.number() + b.number();
      double rounding = ROUNDINGS * Math.ulp(Math.min(Math.abs(a.number()), Math.abs(b.number())));
      double whole = Math.rint(sum);
      return merged(Node.constant(Math.abs(sum - whole) <= rounding ? whole : sum));
    }
    return simplified(a.plus(b));
  }

  Node times(Node a, Node b) {
    if (a.op() == Op.NEGATE || b.op() == Op.NEGATE) {
      return negated(a.op() == Op.NEGATE ? times(a.argument(0), b) : times(a, b.argument(0)));
    }
    boolean reciprocal = b.op() == Op.DIVIDE && b.argument(0).isConstant(1);
    return simplified(reciprocal ? a.over(b.argument(1)) : a.times(b));
  }

  Node negated(Node a) {
    return simplified(a.map(Op.NEGATE));
  }

  /** The quotient, if it is an expression already at hand that brings no new division. */
  @Nullable Node knownQuotient(Node a, Node b) {
    if (b.op() == Op.CONSTANT) {
      return times(a, Node.constant(1 / b.number()));
    }
    BigInteger inverse = residue(measured(b)).modInverse(PRIME);
    Node quotient = shortestWith(residue(measured(a)).multiply(inverse).mod(PRIME));
    return quotient != null && divisions(a).containsAll(divisions(quotient)) ? quotient : null;
  }

  private static List<Node> divisions(Node expression) {
    return Graphs.inOrder(List.of(expression)).stream()
        .filter(node -> node.op() == Op.DIVIDE)
        .toList();
  }

  private @Nullable Node shortestWith(BigInteger residue) {
    Node same = shortest.get(residue);
    Node opposite = shortest.get(residue.negate().mod(PRIME));
    boolean negates = opposite != null && (same == null || size(opposite) + 1 < size(same));
    return opposite != null && negates ? merged(opposite.map(Op.NEGATE)) : same;
  }

  private Node simplified(Node expression) {
    Node node = measured(expression);
    return node.op() == Op.CONSTANT ? node : Objects.requireNonNull(shortestWith(residue(node)));
  }

  /** Merges an expression, and records the fingerprints of its parts. */
  private Node measured(Node expression) {
    Node node = merged(expression);
    for (Node part : Graphs.inOrder(List.of(node), listed)) {
      if (part.isScalar()) {
        Fingerprint fingerprint = measure(part);
        fingerprints.put(part, fingerprint);
        shortest.merge(fingerprint.residue(), part, (a, b) -> size(b) < size(a) ? b : a);
      }
    }
    return node;
  }

  private Fingerprint measure(Node node) {
    BigInteger residue = rationalResidue(node);
    if (residue == null) {
      return new Fingerprint(new BigInteger(PRIME.bitLength(), random).mod(PRIME), 1);
    }
    return new Fingerprint(
        residue.mod(PRIME),
        (node.op() == Op.DIVIDE ? SIZE_OF_DIVISION : 1)
            + node.arguments().stream().mapToDouble(this::size).sum());
  }

  /** Null for a node that counts as an unknown of its own. */
  private @Nullable BigInteger rationalResidue(Node node) {
    return switch (node.op()) {
      case CONSTANT -> Double.isFinite(node.number()) ? decimalResidue(node.number()) : null;
      case NEGATE -> residue(node.argument(0)).negate();
      case ADD -> residue(node.argument(0)).add(residue(node.argument(1)));
      case SUBTRACT -> residue(node.argument(0)).subtract(residue(node.argument(1)));
      case MULTIPLY -> residue(node.argument(0)).multiply(residue(node.argument(1)));
      case DIVIDE ->
          residue(node.argument(1)).signum() == 0
              ? null
              : residue(node.argument(0)).multiply(residue(node.argument(1)).modInverse(PRIME));
      default -> null;
    };
  }

  /** Reads a constant as the decimal that was written, so that 1.9 b - 0.9 b is b. */
  private static BigInteger decimalResidue(double number) {
    BigDecimal decimal = BigDecimal.valueOf(number);
    BigInteger unit = BigInteger.TEN.modPow(BigInteger.valueOf(-decimal.scale()), PRIME);
    return decimal.unscaledValue().multiply(unit);
  }

  private BigInteger residue(Node node) {
    return Objects.requireNonNull(fingerprints.get(node)).residue();
  }

  private double size(Node node) {
    return Objects.requireNonNull(fingerprints.get(node)).size();
  }
}
