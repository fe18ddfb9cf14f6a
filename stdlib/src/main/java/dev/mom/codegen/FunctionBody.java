package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.StepCondition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The lines of one Python function. This class writes arithmetic, which NumPy, PyTorch and JAX
 * spell alike. A value gets a variable if it is used twice or is long, and else stays an
 * expression.
 */
abstract class FunctionBody {
  /** With three operands this long, a line still fits. */
  private static final int LONGEST_OPERAND = 40;

  /** How tightly an expression binds, from the loosest. */
  enum Binding {
    CHOICE,
    COMPARISON,
    SUM,
    PRODUCT,
    SIGN,
    POWER,
    ATOM
  }

  record Code(String text, Binding binding) {
    static Code atom(String text) {
      return new Code(text, Binding.ATOM);
    }

    /** The text, in parentheses if it binds less tightly than wanted. */
    String at(Binding least) {
      return binding.compareTo(least) < 0 ? "(" + text + ")" : text;
    }
  }

  final List<String> lines = new ArrayList<>();
  final SourceFile file;
  final PythonNames names;
  final List<Node> nodes;
  private final List<Node> roots;
  private final Map<Node, Code> written = new HashMap<>();
  private final Map<Node, Integer> uses = new HashMap<>();

  FunctionBody(SourceFile file, List<Node> roots) {
    this.file = file;
    this.names = new PythonNames(file.names);
    this.roots = roots;
    this.nodes = Graphs.inOrder(roots);
    roots.forEach(root -> uses.merge(root, 1, Integer::sum));
    nodes.forEach(node -> node.arguments().forEach(each -> uses.merge(each, 1, Integer::sum)));
  }

  /** The module whose function computes this node. */
  abstract String library(Node node);

  /** An argument of a node, as a number of the kind that the node's library takes. */
  abstract Code operand(Node user, int position);

  abstract Code choice(Node select);

  /** The longest line, less the indentation that the template adds. */
  abstract int width();

  int uses(Node node) {
    return uses.getOrDefault(node, 0);
  }

  boolean isWritten(Node node) {
    return written.containsKey(node);
  }

  Code code(Node node) {
    if (node.op() == Op.CONSTANT) {
      String text = PythonText.number(node.number());
      return new Code(text, text.startsWith("-") ? Binding.SIGN : Binding.ATOM);
    }
    return Objects.requireNonNull(written.get(node), () -> node.op() + " has no code yet");
  }

  void bind(Node node, Code code) {
    written.put(node, code);
  }

  void assign(Node node, String name, String expression) {
    if (name.length() + " = ".length() + expression.length() <= width()) {
      lines.add(name + " = " + expression);
    } else {
      lines.addAll(List.of(name + " = (", "    " + expression, ")"));
    }
    bind(node, Code.atom(name));
  }

  static boolean isComparison(Node node) {
    return node.op() == Op.LESS || node.op() == Op.LESS_OR_EQUAL || node.op() == Op.EQUAL;
  }

  /** A node as a truth value. */
  Code condition(Node node) {
    return isComparison(node)
        ? code(node)
        : new Code(code(node).at(Binding.SUM) + " != 0", Binding.COMPARISON);
  }

  /** One side of a condition. */
  record Branch(Node condition, boolean side) {}

  /** A branch outside of which a node's value is never used, if there is one on a number. */
  Optional<Branch> onlyUsedIn(Node node, Predicate<Node> isUsable) {
    Map<Node, List<Branch>> within = new HashMap<>();
    roots.forEach(root -> within.put(root, new ArrayList<>()));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node user = nodes.get(i);
      for (int position = 0; position < user.arguments().size(); position++) {
        List<Branch> branches = new ArrayList<>(within.getOrDefault(user, List.of()));
        if (user.op() == Op.SELECT && position > 0 && isUsable.test(user.argument(0))) {
          branches.add(new Branch(user.argument(0), position == 1));
        }
        within
            .computeIfAbsent(user.argument(position), unused -> branches)
            .retainAll(Set.copyOf(branches));
      }
    }
    return within.getOrDefault(node, List.of()).stream().findFirst();
  }

  /** Writes an elementwise operation on numbers. */
  void number(Node node) {
    Code code = arithmetic(node);
    if (uses(node) > 1 || code.text().length() > LONGEST_OPERAND) {
      assign(node, names.numbered("c"), code.text());
    } else {
      bind(node, code);
    }
  }

  /** An elementwise operation. If it is too long for a line, its operands get variables first. */
  Code arithmetic(Node node) {
    Code code = spelled(node);
    for (Node argument : node.arguments()) {
      if (code.text().length() > width() - "c10 = ".length()
          && argument.isScalar()
          && !code(argument).text().matches("[\\w.]+")) {
        assign(argument, names.numbered("c"), code(argument).text());
        code = spelled(node);
      }
    }
    return code;
  }

  private Code spelled(Node node) {
    return switch (node.op()) {
      case ADD -> infix(node, " + ", Binding.SUM, Binding.SUM, Binding.PRODUCT);
      case SUBTRACT -> infix(node, " - ", Binding.SUM, Binding.SUM, Binding.PRODUCT);
      case MULTIPLY -> infix(node, " * ", Binding.PRODUCT, Binding.PRODUCT, Binding.SIGN);
      case DIVIDE -> infix(node, " / ", Binding.PRODUCT, Binding.PRODUCT, Binding.SIGN);
      case MODULO -> infix(node, " % ", Binding.PRODUCT, Binding.PRODUCT, Binding.SIGN);
      case POWER -> infix(node, " ** ", Binding.POWER, Binding.ATOM, Binding.SIGN);
      case LESS -> comparison(node, " < ", " > ");
      case LESS_OR_EQUAL -> comparison(node, " <= ", " >= ");
      case EQUAL -> comparison(node, " == ", " == ");
      case NEGATE -> new Code("-" + operand(node, 0).at(Binding.POWER), Binding.SIGN);
      case SELECT -> choice(node);
      default -> {
        List<String> operands = new ArrayList<>();
        for (int i = 0; i < node.arguments().size(); i++) {
          operands.add(operand(node, i).text());
        }
        yield Code.atom(
            library(node) + "." + function(node.op()) + "(" + String.join(", ", operands) + ")");
      }
    };
  }

  private Code infix(Node node, String sign, Binding own, Binding left, Binding right) {
    return new Code(operand(node, 0).at(left) + sign + operand(node, 1).at(right), own);
  }

  /** Linters want a constant on the right. */
  private Code comparison(Node node, String sign, String mirrored) {
    int left = node.argument(0).op() == Op.CONSTANT ? 1 : 0;
    return new Code(
        operand(node, left).at(Binding.SUM)
            + (left == 0 ? sign : mirrored)
            + operand(node, 1 - left).at(Binding.SUM),
        Binding.COMPARISON);
  }

  static String function(Op op) {
    String name = op.name().toLowerCase(Locale.ROOT);
    return switch (op) {
      case MIN -> "minimum";
      case MAX -> "maximum";
      case ASIN, ACOS, ATAN, ATAN2 -> "arc" + name.substring(1);
      default -> name;
    };
  }

  /** Writes a call of the template's {@code _require}. */
  void require(StepCondition check) {
    file.template.want("require");
    String message =
        String.valueOf(check.failure().apply(0).getMessage()).replaceFirst(",? at step 0$", "");
    String holds = condition(check.holds()).text();
    String line = "_require(" + holds + ", " + PythonText.string(message) + ")";
    if (line.length() <= width()) {
      lines.add(line);
      return;
    }
    lines.addAll(List.of("_require(", "    " + holds + ","));
    List<String> parts = PythonText.strings(message, width() - "    \"\",".length());
    for (int i = 0; i < parts.size(); i++) {
      lines.add("    " + parts.get(i) + (i == parts.size() - 1 ? "," : ""));
    }
    lines.add(")");
  }
}
