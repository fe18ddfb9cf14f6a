package dev.mom.codegen;

import dev.mom.graph.Extremum;
import dev.mom.graph.Graphs;
import dev.mom.graph.Lookup;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The numbers of a PyTorch function. One that follows from the parameters and k is a NumPy double,
 * which gives NaN in a branch that is not taken where Python's float would raise. One that follows
 * from the weights is a tensor, and stays on their device.
 */
class TorchNumbers extends FunctionBody {
  private static final int INDENTATION = 4;

  private final Set<Sequence> storedOnDevice;
  private final Set<Node> onDevice;

  TorchNumbers(SourceFile file, List<Node> roots) {
    super(file, roots);
    storedOnDevice = storedOnDevice(file.graph);
    onDevice = onDevice(nodes, storedOnDevice);
  }

  /** The stored numbers that are tensors. */
  static Set<Sequence> storedOnDevice(OptimizerGraph graph) {
    List<Node> nodes = Graphs.inOrder(graph.roots());
    Set<Sequence> stored = new HashSet<>();
    boolean grown = true;
    while (grown) {
      Set<Node> onDevice = onDevice(nodes, stored);
      grown = false;
      for (Update update : graph.state()) {
        grown |=
            update.next().isScalar()
                && onDevice.contains(update.next())
                && stored.add(update.sequence());
      }
    }
    return stored;
  }

  private static Set<Node> onDevice(List<Node> nodes, Set<Sequence> stored) {
    Set<Node> onDevice = new HashSet<>();
    for (Node node : nodes) {
      if (!node.isScalar()
          || node.equals(OptimizerGraph.LOSS)
          || (node.op() == Op.PAST && stored.contains(node.sequence()))
          || node.arguments().stream().anyMatch(onDevice::contains)) {
        onDevice.add(node);
      }
    }
    return onDevice;
  }

  boolean isOnHost(Node node) {
    return !onDevice.contains(node);
  }

  @Override
  int width() {
    return PythonText.WIDTH - INDENTATION;
  }

  @Override
  String library(Node node) {
    return isOnHost(node) ? "np" : "torch";
  }

  @Override
  Code operand(Node user, int position) {
    Node argument = user.argument(position);
    boolean takesPlainNumbers = user.op() != Op.MIN && user.op() != Op.MAX && user.op() != Op.ATAN2;
    return isOnHost(user) || (argument.op() == Op.CONSTANT && takesPlainNumbers)
        ? value(argument)
        : tensor(argument);
  }

  /** A node as a number, where it may have been a truth value. */
  Code value(Node node) {
    if (!isComparison(node) || !node.isScalar()) {
      return code(node);
    }
    return isOnHost(node) ? Code.atom("np.float64(" + code(node).text() + ")") : tensor(node);
  }

  /** A node as a tensor on the weights' device. */
  Code tensor(Node node) {
    if (!node.isScalar() || (!isOnHost(node) && !isComparison(node))) {
      return code(node);
    }
    file.template.want("tensor");
    return Code.atom("batch.tensor(" + (isOnHost(node) ? value(node) : code(node)).text() + ")");
  }

  @Override
  Code choice(Node select) {
    String condition = condition(select.argument(0)).at(Binding.COMPARISON);
    Node first = select.argument(1);
    Node second = select.argument(2);
    if (!isOnHost(select.argument(0))) {
      return Code.atom(
          "torch.where("
              + condition
              + ", "
              + tensor(first).text()
              + ", "
              + tensor(second).text()
              + ")");
    } else if (!isOnHost(select)) {
      return ternary(condition, tensor(first), tensor(second));
    }
    Code chosen = ternary(condition, value(first), value(second));
    boolean plain = first.op() == Op.CONSTANT || second.op() == Op.CONSTANT;
    return plain ? Code.atom("np.float64(" + chosen.text() + ")") : chosen;
  }

  static Code ternary(String condition, Code first, Code second) {
    return new Code(
        first.at(Binding.COMPARISON)
            + " if "
            + condition
            + " else "
            + second.at(Binding.COMPARISON),
        Binding.CHOICE);
  }

  /** Writes a number whose arguments are written. */
  void writeNumber(Node node) {
    switch (node.op()) {
      case CONSTANT -> bind(node, code(node));
      case PARAMETER -> parameter(node);
      case STEP -> assign(node, "k", "np.float64(batch.state[\"step\"])");
      case INPUT -> {
        file.template.want("tensor");
        assign(node, "loss", "batch.tensor(batch.loss)");
      }
      case PAST -> {
        String name = file.name(node.sequence());
        String read = "batch.state[\"" + name + "\"]";
        assign(
            node,
            name,
            storedOnDevice.contains(node.sequence()) ? read : "np.float64(" + read + ")");
      }
      case SUM -> reduce(node, "sum");
      case CALL -> call(node);
      default -> number(node);
    }
  }

  private void parameter(Node node) {
    for (Hyperparameters.Keyword keyword : file.parameters.keywords()) {
      int at = keyword.indices().indexOf(node.index());
      if (at >= 0) {
        String read =
            "group["
                + PythonText.string(keyword.key())
                + "]"
                + (keyword.isTuple() ? "[" + at + "]" : "");
        assign(node, file.parameters.variable(node.index()), "np.float64(" + read + ")");
      }
    }
  }

  private void call(Node node) {
    if (node.operator() instanceof Lookup.InData lookup) {
      String entry = isOnHost(node) ? "_entry" : "_entry_on_device";
      file.template.want(entry);
      assign(
          node,
          names.numbered("c"),
          entry + "(" + file.table(lookup) + ", " + value(node.argument(0)).text() + ")");
    } else if (node.operator() instanceof Extremum extremum) {
      reduce(node, extremum.which() == Op.MAX ? "amax" : "amin");
    } else {
      reduce(node, "norm");
    }
  }

  /** Reduces each tensor, and then the results from every group. */
  private void reduce(Node node, String method) {
    String vector = code(node.argument(0)).text();
    file.template.want("yield");
    file.template.want("tensor");
    String each =
        switch (method) {
          case "norm" -> "torch._foreach_norm(" + vector + ", dtype=batch.dtype)";
          case "sum" -> "[a.sum(dtype=batch.dtype) for a in " + vector + "]";
          default -> "[a." + method + "().to(batch.dtype) for a in " + vector + " if a.numel()]";
        };
    assign(node, names.numbered("c"), "(yield torch.stack(" + each + "))." + method + "()");
  }
}
