package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Lookup;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** What the functions of one generated file share: its template, its names and its tables. */
final class SourceFile {
  final OptimizerGraph graph;
  final PythonTemplate template;
  final PythonNames names = new PythonNames();
  final Hyperparameters parameters;
  private final Map<Sequence, String> stored = new HashMap<>();
  private final Map<Lookup.InData, String> tables = new HashMap<>();

  SourceFile(
      OptimizerGraph graph,
      String resource,
      String title,
      Function<PythonNames, Hyperparameters> naming) {
    this.graph = graph;
    template = new PythonTemplate(resource);
    template.add("title", PythonText.docstring(title));
    template.want("closure", graph.needsClosure());
    template.want("exact", Graphs.uses(graph.roots(), Op.EXACT_GRAD));
    template.want("look-ahead", graph.looksAhead());
    parameters = naming.apply(names);
    template.add(
        "keywords",
        parameters.keywords().stream()
            .map(keyword -> parameters.declaration(keyword) + ",")
            .toList());
    for (Update update : graph.state()) {
      stored.put(update.sequence(), names.like(update.sequence().name()));
    }
  }

  /** The variable, and the key in the state, of a stored value. */
  String name(Sequence sequence) {
    return Objects.requireNonNull(stored.get(sequence));
  }

  /** The checks that need only the parameters, or else the others. */
  List<StepCondition> checks(boolean onParameters) {
    return graph.checks().stream()
        .filter(check -> OptimizerGraph.isFixed(check.holds()) == onParameters)
        .toList();
  }

  static List<Node> conditions(List<StepCondition> checks) {
    return checks.stream().map(StepCondition::holds).toList();
  }

  /** The name of the constant that holds a schedule's list. */
  String table(Lookup.InData lookup) {
    String known = tables.get(lookup);
    if (known != null) {
      return known;
    }
    String name = "_TABLE_" + (tables.size() + 1);
    tables.put(lookup, name);
    List<String> lines = new ArrayList<>(List.of(name + " = ("));
    StringBuilder line = new StringBuilder("   ");
    for (double value : lookup.values()) {
      String entry = " " + PythonText.real(value) + ",";
      if (line.length() + entry.length() > PythonText.WIDTH) {
        lines.add(line.toString());
        line = new StringBuilder("   ");
      }
      line.append(entry);
    }
    lines.addAll(List.of(line.toString(), ")"));
    template.add("tables", lines);
    return name;
  }
}
