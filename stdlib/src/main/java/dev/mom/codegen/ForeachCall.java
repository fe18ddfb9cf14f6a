package dev.mom.codegen;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One of PyTorch's operations on lists of tensors, which computes a node in one pass over memory.
 *
 * @param operands the first is the vector that the operation's in-place form overwrites
 * @param keyword how the factor is passed, such as "alpha="
 * @param factor a number on the host that multiplies the second term
 */
record ForeachCall(String name, List<Node> operands, String keyword, @Nullable Node factor) {
  /** The template's own function, which works only in place. */
  static final String ADD_PAIR = "_add_pair";

  /** The call for an elementwise node on vectors, or null if there is none. */
  static @Nullable ForeachCall of(Node node, TorchNumbers body) {
    List<Node> operands = new ArrayList<>(node.arguments());
    Op op = node.op();
    if (operands.get(0).isScalar()) {
      if (op == Op.DIVIDE && operands.get(0).isConstant(1)) {
        return plain("reciprocal", List.of(operands.get(1)));
      } else if (op != Op.ADD && op != Op.MULTIPLY && op != Op.MIN && op != Op.MAX) {
        return null;
      }
      operands = List.of(operands.get(1), operands.get(0));
    }
    Node last = operands.get(operands.size() - 1);
    if (op != Op.MULTIPLY && last.isScalar() && !body.isOnHost(last)) {
      return null;
    }
    return switch (op) {
      case ADD, SUBTRACT -> sum(op == Op.ADD, operands.get(0), last, body);
      case MULTIPLY -> plain("mul", operands);
      case DIVIDE -> plain("div", operands);
      case POWER -> plain("pow", operands);
      case NEGATE -> plain("neg", operands);
      case MIN, MAX -> plain(FunctionBody.function(op), operands);
      case MODULO, ATAN2, LESS, LESS_OR_EQUAL, EQUAL, SELECT -> null;
      default -> plain(op.name().toLowerCase(Locale.ROOT), operands);
    };
  }

  /** The call for w + (a p + b q), which takes one pass fewer than its parts, or else null. */
  static @Nullable ForeachCall addingPair(Node node, TorchNumbers body) {
    if (node.op() != Op.ADD) {
      return null;
    }
    Node pair = node.argument(1);
    boolean matches =
        (pair.op() == Op.ADD || pair.op() == Op.SUBTRACT)
            && body.uses(pair) == 1
            && pair.arguments().stream().allMatch(term -> isScaled(term, body));
    if (!matches) {
      return null;
    }
    Node first = pair.argument(0);
    Node second = pair.argument(1);
    return new ForeachCall(
        ADD_PAIR,
        List.of(node.argument(0), first.argument(1), second.argument(1), first.argument(0)),
        pair.op() == Op.ADD ? "" : "-",
        second.argument(0));
  }

  /** Whether this is a number on the host times a vector, and has no other use. */
  private static boolean isScaled(Node term, TorchNumbers body) {
    return !term.isScalar()
        && term.op() == Op.MULTIPLY
        && body.uses(term) == 1
        && body.isOnHost(term.argument(0));
  }

  private static ForeachCall plain(String name, List<Node> operands) {
    return new ForeachCall(name, operands, "", null);
  }

  /** Takes in the second term's factor, product or quotient, unless something else needs them. */
  private static ForeachCall sum(boolean adds, Node first, Node second, TorchNumbers body) {
    boolean scaled = isScaled(second, body);
    Node factor = scaled ? second.argument(0) : null;
    Node term = scaled ? second.argument(1) : second;
    boolean ofTwoVectors =
        body.uses(term) == 1
            && term.arguments().size() == 2
            && term.arguments().stream().noneMatch(Node::isScalar);
    if (ofTwoVectors && (term.op() == Op.MULTIPLY || term.op() == Op.DIVIDE)) {
      return new ForeachCall(
          term.op() == Op.MULTIPLY ? "addcmul" : "addcdiv",
          List.of(first, term.argument(0), term.argument(1)),
          adds ? "value=" : "value=-",
          scaled || adds ? factor : Node.ONE);
    }
    if (ofTwoVectors
        && scaled
        && adds
        && term.op() == Op.SUBTRACT
        && term.argument(1).equals(first)) {
      return new ForeachCall("lerp", List.of(first, term.argument(0)), "", factor);
    }
    return new ForeachCall(adds ? "add" : "sub", List.of(first, term), "alpha=", factor);
  }

  List<Node> inputs() {
    List<Node> inputs = new ArrayList<>(operands);
    if (factor != null) {
      inputs.add(factor);
    }
    return inputs;
  }
}
