package dev.mom.codegen;

import dev.mom.graph.EachPart;
import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Extremum;
import dev.mom.graph.Lookup;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One function of an Optax transformation. A vector is a tree, and its equation a tree map. */
final class OptaxFunction extends FunctionBody {
  /** A longer expression gets a map of its own. The compiler fuses the maps again. */
  private static final int LONGEST_INLINED = 28;

  private final int indentation;

  /** The trees that each unfinished expression reads. */
  private final Map<Node, Set<String>> reads = new HashMap<>();

  OptaxFunction(SourceFile file, List<Node> roots, int indentation) {
    super(file, roots);
    this.indentation = indentation;
    nodes.forEach(this::write);
  }

  @Override
  int width() {
    return PythonText.WIDTH - indentation;
  }

  @Override
  String library(Node node) {
    return "jnp";
  }

  @Override
  Code operand(Node user, int position) {
    return value(user.argument(position));
  }

  Code value(Node node) {
    return isComparison(node)
        ? Code.atom("jnp.asarray(" + code(node).text() + ", float)")
        : code(node);
  }

  @Override
  Code choice(Node select) {
    List<String> parts = new ArrayList<>(List.of(condition(select.argument(0)).text()));
    for (Node branch : select.arguments().subList(1, 3)) {
      parts.add(
          branch.op() == Op.CONSTANT ? PythonText.real(branch.number()) : value(branch).text());
    }
    return Code.atom("jnp.where(" + String.join(", ", parts) + ")");
  }

  private void write(Node node) {
    switch (node.op()) {
      case CONSTANT -> {}
      case PARAMETER -> bind(node, Code.atom(file.parameters.variable(node.index())));
      case STEP -> assign(node, "k", "jnp.asarray(state.step, float)");
      case PAST -> assign(node, file.name(node.sequence()), "state." + file.name(node.sequence()));
      case INPUT -> input(node);
      case OBJECTIVE -> assign(node, names.like("loss"), "value_fn(" + point(node) + ")");
      case GRAD -> assign(node, names.like("g"), "jax.grad(value_fn)(" + point(node) + ")");
      case EXACT_GRAD -> exactGradient(node);
      case PROX -> {
        file.template.want("prox");
        String point = tree(node.argument(0));
        String step = value(node.argument(1)).text();
        assign(
            node, names.numbered("t"), "prox(" + point + ", " + step + ") if prox else " + point);
      }
      case FILL -> {
        bind(node, Code.atom("jnp.full_like(g, " + value(node.argument(0)).text() + ")"));
        reads.put(node, Set.of("g"));
      }
      case SUM -> reduce(node, "sum");
      case CALL -> call(node);
      default -> elementwise(node);
    }
  }

  private void input(Node node) {
    if (node.equals(OptimizerGraph.LOSS)) {
      assign(node, "loss", "value_fn(w)");
    } else {
      bind(node, Code.atom(node.equals(OptimizerGraph.WEIGHTS) ? "w" : "g"));
    }
  }

  /** A pass over all the data is costly, so it is skipped at the steps that discard it. */
  private void exactGradient(Node node) {
    String gradient = "jax.grad(exact_fn)(" + point(node) + ")";
    Branch branch = onlyUsedIn(node, Node::isScalar).orElse(null);
    String name = names.like("g");
    if (branch == null) {
      assign(node, name, gradient);
      return;
    }
    List<String> arguments =
        new ArrayList<>(List.of(condition(branch.condition()).text(), "lambda: g"));
    arguments.add(branch.side() ? 1 : 2, "lambda: " + gradient);
    lines.addAll(PythonText.listed(name + " = jax.lax.cond(", arguments, ")", width()));
    bind(node, Code.atom(name));
  }

  private String point(Node evaluation) {
    return "_like(" + tree(evaluation.argument(0)) + ", g)";
  }

  private void call(Node node) {
    if (node.operator() instanceof Lookup.InData lookup) {
      assign(
          node,
          names.numbered("c"),
          "_entry(" + file.table(lookup) + ", " + value(node.argument(0)).text() + ")");
    } else if (node.operator() instanceof Extremum extremum) {
      reduce(node, extremum.which() == Op.MAX ? "max" : "min");
    } else if (node.operator() instanceof EachPart each) {
      eachPart(node, each);
    } else if (node.operator() instanceof EuclideanNorm) {
      reduce(node, "linalg.norm");
    }
  }

  private void eachPart(Node node, EachPart each) {
    List<String> values = new ArrayList<>();
    List<String> trees = new ArrayList<>();
    for (Node argument : node.arguments()) {
      if (argument.isScalar()) {
        values.add(value(argument).text());
      } else {
        trees.add(tree(argument));
      }
    }
    String function = PartFunction.define(each, "jnp", this);
    String numbers = names.like("numbers");
    lines.addAll(PythonText.listed(numbers + ": list[Any] = [", values, "]", width()));
    trees.add(0, "lambda *a: " + function + "(*a, *" + numbers + ")");
    assign(node, names.numbered("t"), "jax.tree.map(" + String.join(", ", trees) + ")");
  }

  private void reduce(Node node, String function) {
    file.template.want("reduce");
    assign(
        node, names.numbered("c"), "_reduce(jnp." + function + ", " + tree(node.argument(0)) + ")");
  }

  private void elementwise(Node node) {
    if (node.isScalar()) {
      number(node);
      return;
    }
    Set<String> trees = new LinkedHashSet<>();
    for (Node argument : node.arguments()) {
      if (!argument.isScalar()) {
        if (code(argument).text().length() > LONGEST_INLINED) {
          tree(argument);
        }
        trees.addAll(reads.getOrDefault(argument, Set.of(code(argument).text())));
      }
    }
    bind(node, arithmetic(node));
    reads.put(node, trees);
    if (uses(node) > 1) {
      tree(node);
    }
  }

  /** The variable that holds a vector, which is computed here if it has not been. */
  String tree(Node node) {
    Set<String> trees = reads.remove(node);
    if (trees != null) {
      String name = names.like(wantedName(node));
      String all = String.join(", ", trees);
      List<String> arguments =
          new ArrayList<>(List.of("lambda " + all + ": " + code(node).text(), all));
      if (arguments.get(0).length() + "    ,".length() > width()) {
        lines.addAll(
            List.of(
                name + " = jax.tree.map(",
                "    lambda " + all + ": (",
                "        " + code(node).text(),
                "    ),",
                "    " + all + ",",
                ")"));
      } else {
        lines.addAll(PythonText.listed(name + " = jax.tree.map(", arguments, ")", width()));
      }
      bind(node, Code.atom(name));
    }
    return code(node).text();
  }

  private String wantedName(Node node) {
    return file.graph.state().stream()
        .filter(update -> update.next().equals(node))
        .map(update -> "new_" + file.name(update.sequence()))
        .findFirst()
        .orElse(node.equals(file.graph.result()) ? "move" : "t");
  }
}
