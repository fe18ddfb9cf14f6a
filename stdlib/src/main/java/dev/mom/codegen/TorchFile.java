package dev.mom.codegen;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the module that defines {@code Optimizer} for PyTorch. */
final class TorchFile {
  private final SourceFile file;
  private final OptimizerGraph graph;

  private TorchFile(SourceFile file) {
    this.file = file;
    this.graph = file.graph;
  }

  static OptimizerGraph graph(Tuning tuning, Rule rule) {
    return new StateLayout(FlatRule.of(rule, node -> node))
        .graph(Hyperparameters.factor(tuning), true);
  }

  static String write(Tuning tuning, OptimizerGraph graph, String title) {
    SourceFile file =
        new SourceFile(
            graph,
            "torch.py.txt",
            title,
            names -> new Hyperparameters(tuning, index -> true, true, names));
    file.template.want("factor", Hyperparameters.stepSize(tuning).isEmpty());
    Hyperparameters.stepSize(tuning).stream()
        .mapToObj(tuning.method().parameters()::get)
        .filter(name -> !name.equals("lr"))
        .map(PythonText::string)
        .forEach(
            key ->
                file.template.add(
                    "new group",
                    List.of(
                        "if " + key + " in param_group:",
                        "    param_group[\"lr\"] = param_group.pop(" + key + ")")));
    List<String> fixed = file.parameters.fixedKeys().stream().map(PythonText::string).toList();
    if (!fixed.isEmpty()) {
      file.template.add("fixed", PythonText.listed("_FIXED = [", fixed, "]", PythonText.WIDTH));
      file.template.add(
          "new group",
          List.of(
              "if fixed := \", \".join(key for key in _FIXED if key in param_group):",
              "    raise ValueError(f\"a group cannot change the wrapped tuning's {fixed}\")"));
    }
    return new TorchFile(file).text();
  }

  private String text() {
    List<String> defaults =
        file.parameters.keywords().stream()
            .map(keyword -> PythonText.string(keyword.key()) + ": " + keyword.name())
            .toList();
    file.template.add(
        "defaults",
        PythonText.listed("defaults = {", defaults, "}", PythonText.WIDTH - "        ".length()));
    List<String> numbers = new ArrayList<>(List.of("\"step\""));
    List<String> tensors = new ArrayList<>();
    for (Update update : graph.state()) {
      if (update.next().isScalar()) {
        String key = PythonText.string(file.name(update.sequence()));
        numbers.add(key);
        if (TorchNumbers.storedOnDevice(graph).contains(update.sequence())) {
          tensors.add(key);
        }
      }
    }
    file.template.add("numbers", PythonText.listed("_NUMBERS = [", numbers, "]", PythonText.WIDTH));
    if (!tensors.isEmpty()) {
      file.template.add(
          "tensor numbers", PythonText.listed("_TENSORS = [", tensors, "]", PythonText.WIDTH));
      file.template.want("tensor");
    }
    List<StepCondition> onParameters = file.checks(true);
    file.template.add("check", new TorchFunction(file, onParameters, Map.of(), null).lines);
    if (!graph.state().isEmpty()) {
      function("start", new TorchFunction(file, List.of(), values(Update::first), null));
    }
    TorchFunction update =
        new TorchFunction(file, file.checks(false), values(Update::next), graph.result());
    function("update", update);
    file.template.want("temporaries", update.allocates() && !file.template.wants("yield"));
    if (graph.looksAhead()) {
      function("iterate", new TorchFunction(file, List.of(), Map.of(), graph.iterate()));
    }
    file.template.want("tensor", graph.needsClosure());
    file.template.want(
        "restore", graph.looksAhead() || (graph.needsClosure() && file.template.wants("yield")));
    return file.template.text();
  }

  private Map<Sequence, Node> values(Function<Update, Node> value) {
    Map<Sequence, Node> values = new LinkedHashMap<>();
    graph.state().forEach(update -> values.put(update.sequence(), value.apply(update)));
    return values;
  }

  /** Adds a function's lines, after those that fetch what it reads from the batch. */
  private void function(String slot, TorchFunction body) {
    if (body.nodes.stream().anyMatch(node -> node.op() == Op.PARAMETER)) {
      file.template.add(slot, List.of("group = batch.group"));
    }
    if (body.lines.stream()
        .anyMatch(line -> line.replaceAll("\".*\"", "").matches(".*\\bw\\b.*"))) {
      file.template.add(slot, List.of("w = batch.weights"));
    }
    if (body.nodes.contains(OptimizerGraph.GRADIENT)) {
      file.template.add(slot, List.of("g = batch.gradients()"));
    }
    file.template.add(slot, body.lines);
  }
}
