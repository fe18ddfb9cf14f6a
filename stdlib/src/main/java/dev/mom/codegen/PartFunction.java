package dev.mom.codegen;

import dev.mom.graph.AxisLength;
import dev.mom.graph.EachPart;
import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Extremum;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Transpose;
import dev.mom.linalg.product.TracedProduct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The function that {@code each_part} applies to one tensor. A tensor with more than two axes, such
 * as a convolution's, is a matrix with a row for each entry of its first axis.
 */
final class PartFunction extends FunctionBody {
  private static final String INDENT = "    ";

  /** Two operands this long still fit on a line. */
  private static final int LONGEST_INLINED = 26;

  private final String arrays;
  private final int width;
  private final List<String> parameters = new ArrayList<>();

  /** The numbers that follow from shapes alone, which Python knows without asking the device. */
  private final Set<Node> fromShapes = new HashSet<>();

  private PartFunction(SourceFile file, EachPart.Body body, String arrays, int width) {
    super(file, List.of(body.result()));
    this.arrays = arrays;
    this.width = width;
    for (Node input : body.inputs()) {
      String name = names.numbered(input.isScalar() ? "n" : "p");
      parameters.add(name);
      bind(input, Code.atom(name));
    }
    for (Node input : body.inputs()) {
      String name = code(input).text();
      if (!input.isScalar()) {
        String sizes = input.shape().isMatrix() ? "_shape[0], -1" : "-1";
        lines.add(name + " = " + name + ".reshape(" + sizes + ")");
      }
    }
    nodes.forEach(this::write);
    String result = code(body.result()).at(Binding.ATOM);
    String cast = isTorch() ? ".to(" : ".astype(";
    lines.add("return " + result + ".reshape(_shape)" + cast + parameters.get(0) + ".dtype)");
  }

  /**
   * Defines the function among the lines of another, and gives its name.
   *
   * @param arrays the module that computes on tensors: "torch" or "jnp"
   */
  static String define(EachPart each, String arrays, FunctionBody outer) {
    int width = outer.width() - 2 * INDENT.length();
    PartFunction matrix = new PartFunction(outer.file, each.ofMatrix(), arrays, width);
    PartFunction vector = new PartFunction(outer.file, each.ofVector(), arrays, width);
    String name = outer.names.like("each_part");
    List<String> typed = matrix.parameters.stream().map(parameter -> parameter + ": Any").toList();
    outer.lines.add("");
    outer.lines.addAll(PythonText.listed("def " + name + "(", typed, ") -> Any:", outer.width()));
    outer.lines.add(INDENT + "_shape = " + matrix.parameters.get(0) + ".shape");
    outer.lines.add(INDENT + "if len(_shape) > 1 and 0 not in _shape:");
    matrix.lines.forEach(line -> outer.lines.add(INDENT + INDENT + line));
    vector.lines.forEach(line -> outer.lines.add(INDENT + line));
    outer.lines.add("");
    return name;
  }

  private boolean isTorch() {
    return arrays.equals("torch");
  }

  @Override
  int width() {
    return width;
  }

  @Override
  String library(Node node) {
    return isTorch() && fromShapes.contains(node) ? "np" : arrays;
  }

  @Override
  Code operand(Node user, int position) {
    Node argument = user.argument(position);
    boolean needsTensors = user.op() == Op.MIN || user.op() == Op.MAX || user.op() == Op.ATAN2;
    return fromShapes.contains(user) || (argument.op() == Op.CONSTANT && !needsTensors)
        ? code(argument)
        : tensor(argument);
  }

  /** A node as a tensor of numbers, beside the part. */
  private Code tensor(Node node) {
    String part = parameters.get(0);
    String text = code(node).text();
    if (isTorch() && fromShapes.contains(node)) {
      String number = node.op() == Op.CONSTANT ? text : "float(" + text + ")";
      return Code.atom(part + ".new_full((), " + number + ")");
    } else if (isComparison(node)) {
      return Code.atom(arrays + ".asarray(" + text + ", dtype=" + part + ".dtype)");
    }
    return code(node);
  }

  /** A choice by shape is Python's own, as its branches may differ in shape. */
  @Override
  Code choice(Node select) {
    String condition = condition(select.argument(0)).at(Binding.COMPARISON);
    boolean plain = fromShapes.contains(select);
    Code first = plain ? code(select.argument(1)) : tensor(select.argument(1));
    Code second = plain ? code(select.argument(2)) : tensor(select.argument(2));
    return fromShapes.contains(select.argument(0))
        ? TorchNumbers.ternary(condition, first, second)
        : Code.atom(
            arrays + ".where(" + condition + ", " + first.text() + ", " + second.text() + ")");
  }

  private void write(Node node) {
    switch (node.op()) {
      case INPUT -> {}
      case CONSTANT -> fromShapes.add(node);
      case FILL -> {
        String zeros = arrays + ".zeros_like(" + parameters.get(0) + ")";
        assign(node, names.numbered("t"), zeros + " + " + operand(node, 0).at(Binding.PRODUCT));
      }
      case SUM -> assign(node, names.numbered("c"), argument(node, 0) + ".sum()");
      case CALL -> call(node);
      default -> elementwise(node);
    }
  }

  private void elementwise(Node node) {
    if (fromShapes.containsAll(node.arguments())) {
      fromShapes.add(node);
    }
    if (node.isScalar()) {
      number(node);
      return;
    }
    // A number that the choice passes on stands for each entry.
    boolean widens =
        node.op() == Op.SELECT && node.arguments().stream().skip(1).anyMatch(Node::isScalar);
    Code code = arithmetic(node);
    Node whole =
        node.arguments().stream().filter(each -> !each.isScalar()).findFirst().orElseThrow();
    String zeros = arrays + ".zeros_like(" + code(whole).text() + ") + ";
    array(node, widens ? new Code(zeros + code.at(Binding.PRODUCT), Binding.SUM) : code);
  }

  /** An array that is used once stays an expression, so Python frees it as soon as it can. */
  private void array(Node node, Code code) {
    if (uses(node) > 1 || code.text().length() > LONGEST_INLINED) {
      assign(node, names.numbered("t"), code.text());
    } else {
      bind(node, code);
    }
  }

  private void call(Node node) {
    String first = argument(node, 0);
    if (node.operator() instanceof AxisLength length) {
      fromShapes.add(node);
      bind(node, Code.atom(first + ".shape[" + length.axis() + "]"));
    } else if (node.operator() instanceof Transpose) {
      bind(node, Code.atom(first + ".T"));
    } else if (node.operator() instanceof TracedProduct) {
      array(node, new Code(first + " @ " + argument(node, 1), Binding.PRODUCT));
    } else if (node.operator() instanceof EuclideanNorm) {
      assign(node, names.numbered("c"), arrays + ".linalg.norm(" + first + ")");
    } else if (node.operator() instanceof Extremum extremum) {
      assign(
          node,
          names.numbered("c"),
          first + "." + (extremum.which() == Op.MAX ? "max" : "min") + "()");
    } else {
      throw FlatRule.refusal("the function of `each_part` looks up a list, or is a host's");
    }
  }

  private String argument(Node node, int position) {
    return tensor(node.argument(position)).at(Binding.ATOM);
  }
}
