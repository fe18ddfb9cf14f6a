package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Writes the module that defines {@code transformation()} for Optax. */
final class OptaxFile {
  private static final int IN_FUNCTION = 4;
  private static final int IN_INNER_FUNCTION = 8;

  private final SourceFile file;
  private final OptimizerGraph graph;

  private OptaxFile(SourceFile file) {
    this.file = file;
    this.graph = file.graph;
  }

  static String write(Tuning tuning, Rule rule, String title) {
    // Compiled code cannot skip a term whose factor is 0, so such a parameter is left out here.
    IntPredicate isKept =
        index ->
            tuning.parameter(index) != 0
                || tuning.method().parameters().get(index).endsWith("]")
                || Hyperparameters.stepSize(tuning).orElse(-1) == index;
    Rule flat = FlatRule.of(rule, node -> isKept.test(node.index()) ? node : Node.ZERO);
    OptimizerGraph graph = new StateLayout(flat).graph(Node.ONE, false);
    SourceFile file =
        new SourceFile(
            graph,
            "optax.py.txt",
            title,
            names -> new Hyperparameters(tuning, isKept, false, names));
    return new OptaxFile(file).text();
  }

  private String text() {
    for (Update update : graph.state()) {
      String type = update.next().isScalar() ? "jax.Array" : "Any";
      file.template.add("fields", List.of(file.name(update.sequence()) + ": " + type));
    }
    file.template.want(
        "signature", !file.parameters.keywords().isEmpty() || Graphs.uses(graph.roots(), Op.PROX));
    arguments();
    init();
    update();
    if (graph.looksAhead()) {
      OptaxFunction iterate = new OptaxFunction(file, List.of(graph.iterate()), IN_FUNCTION);
      iterate.lines.add("return _like(" + iterate.tree(graph.iterate()) + ", w)");
      file.template.add("iterate", iterate.lines);
    }
    return file.template.text();
  }

  private void arguments() {
    for (Hyperparameters.Keyword keyword : file.parameters.keywords()) {
      for (int i = 0; keyword.isTuple() && i < keyword.indices().size(); i++) {
        String variable = file.parameters.variable(keyword.indices().get(i));
        if (isRead(keyword.indices().get(i))) {
          file.template.add(
              "arguments", List.of(variable + " = " + keyword.name() + "[" + i + "]"));
        }
      }
    }
    List<StepCondition> checks = file.checks(true);
    OptaxFunction body = new OptaxFunction(file, SourceFile.conditions(checks), IN_FUNCTION);
    checks.forEach(body::require);
    file.template.add("arguments", body.lines);
  }

  private boolean isRead(int parameter) {
    List<Node> roots = graph.roots();
    graph.state().forEach(update -> roots.add(update.first()));
    return Graphs.inOrder(roots).stream()
        .anyMatch(node -> node.op() == Op.PARAMETER && node.index() == parameter);
  }

  private void init() {
    List<Node> roots = graph.state().stream().map(Update::first).toList();
    OptaxFunction body = new OptaxFunction(file, roots, IN_INNER_FUNCTION);
    List<String> fields = fields(body, "jnp.zeros([], jnp.int32)", Update::first, "w");
    body.lines.addAll(PythonText.listed("return State(", fields, ")", body.width()));
    // There is no gradient yet, so the weights give a filled vector its shape.
    if (graph.storedVectors() > 0) {
      file.template.add("init", List.of("w = params"));
    }
    file.template.add(
        "init", body.lines.stream().map(line -> line.replaceAll("\\bg\\b", "w")).toList());
  }

  private void update() {
    List<StepCondition> checks = file.checks(false);
    List<Node> roots = new ArrayList<>(SourceFile.conditions(checks));
    graph.state().forEach(update -> roots.add(update.next()));
    roots.add(graph.result());
    OptaxFunction body = new OptaxFunction(file, roots, IN_INNER_FUNCTION);
    file.template.want(
        "weights",
        body.nodes.contains(OptimizerGraph.WEIGHTS) || body.nodes.contains(OptimizerGraph.LOSS));
    file.template.want("value_fn", body.lines.stream().anyMatch(line -> line.contains("value_fn")));
    checks.forEach(body::require);
    List<String> fields = fields(body, "optax.safe_increment(state.step)", Update::next, "g");
    String move = body.tree(graph.result());
    body.lines.addAll(
        PythonText.listed("return _like(" + move + ", g), State(", fields, ")", body.width()));
    file.template.add("update", body.lines);
  }

  /** The arguments of a state. Each keeps one type, as {@code jax.lax.scan} demands. */
  private List<String> fields(
      OptaxFunction body, String count, Function<Update, Node> value, String model) {
    List<String> fields = new ArrayList<>(List.of("step=" + count));
    for (Update update : graph.state()) {
      Node node = value.apply(update);
      fields.add(
          file.name(update.sequence())
              + (node.isScalar()
                  ? "=jnp.array(" + body.code(node).text() + ", jnp.result_type(float))"
                  : "=_like(" + body.tree(node) + ", " + model + ")"));
    }
    return fields;
  }
}
