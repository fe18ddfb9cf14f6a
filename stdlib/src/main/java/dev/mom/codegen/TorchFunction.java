package dev.mom.codegen;

import dev.mom.graph.EachPart;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.StepCondition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One function of a PyTorch optimizer. A vector is a list of tensors. The statements are ordered so
 * that as many as possible overwrite a vector that is no longer needed, as new memory is slow.
 */
final class TorchFunction extends TorchNumbers {
  private final Map<Sequence, Node> stores;
  private final @Nullable Node weights;
  private final Map<Node, ForeachCall> calls = new HashMap<>();

  /** The nodes that still need a statement. */
  private final Set<Node> pending = new LinkedHashSet<>();

  private final Map<Node, List<Node>> readers = new HashMap<>();

  /** The vectors whose tensors nothing else holds. */
  private final Set<Node> owned = new HashSet<>();

  /**
   * For each vector, those that may be the same tensors, as a choice on the host copies nothing.
   */
  private final Map<Node, List<Node>> aliases = new HashMap<>();

  /** The steps by which the weights become the next weights. */
  private final Set<Node> towardsWeights = new HashSet<>();

  private final Map<Node, String> losses = new HashMap<>();
  private boolean allocates;

  /**
   * Writes the function.
   *
   * @param stores the values to put in the state
   * @param weights the value to put in the weights, if any
   */
  TorchFunction(
      SourceFile file,
      List<StepCondition> checks,
      Map<Sequence, Node> stores,
      @Nullable Node weights) {
    super(file, roots(checks, stores, weights));
    this.stores = stores;
    this.weights = weights;
    plan(roots(checks, stores, weights));
    // What can fail comes first, before any tensor has changed.
    nodes.stream().filter(node -> node.arguments().isEmpty()).forEach(this::write);
    for (StepCondition check : checks) {
      writeAllFor(check.holds());
      require(check);
    }
    nodes.stream().filter(this::isOnHost).forEach(this::write);
    nodes.stream().filter(OptimizerGraph::evaluates).forEach(this::writeAllFor);
    while (!pending.isEmpty()) {
      write(
          pending.stream()
              .filter(this::isReady)
              .min(Comparator.comparing(this::wouldCopy))
              .orElseThrow());
    }
    finish();
  }

  private static List<Node> roots(
      List<StepCondition> checks, Map<Sequence, Node> stores, @Nullable Node weights) {
    List<Node> roots = new ArrayList<>(SourceFile.conditions(checks));
    roots.addAll(stores.values());
    if (weights != null) {
      roots.add(weights);
    }
    return roots;
  }

  private void plan(List<Node> roots) {
    Set<Node> needed = new HashSet<>(roots);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (needed.contains(node)) {
        ForeachCall call = node.equals(weights) ? ForeachCall.addingPair(node, this) : null;
        if (call == null && !node.isScalar() && node.op().isElementwise()) {
          call = ForeachCall.of(node, this);
        }
        if (call != null) {
          calls.put(node, call);
        }
        needed.addAll(inputs(node));
        inputs(node)
            .forEach(
                input -> readers.computeIfAbsent(input, unused -> new ArrayList<>()).add(node));
      }
    }
    nodes.stream().filter(needed::contains).forEach(pending::add);
    for (Node node = weights; node != null && calls.containsKey(node); node = inputs(node).get(0)) {
      towardsWeights.add(node);
    }
  }

  private List<Node> inputs(Node node) {
    ForeachCall call = calls.get(node);
    return call == null ? node.arguments() : call.inputs();
  }

  private boolean isReady(Node node) {
    return inputs(node).stream().noneMatch(pending::contains);
  }

  /** Whether the node could overwrite its first operand, were it written later. */
  private boolean wouldCopy(Node node) {
    return calls.containsKey(node)
        && mayBeOverwritten(inputs(node).get(0), node)
        && isNeeded(inputs(node).get(0), node);
  }

  private boolean mayBeOverwritten(Node vector, Node by) {
    boolean holdsWeights = code(vector).text().equals("w");
    return holdsWeights ? towardsWeights.contains(by) : owned.contains(vector);
  }

  private boolean isNeeded(Node vector, Node except) {
    return stores.containsValue(vector)
        || vector.equals(weights)
        || readers.getOrDefault(vector, List.of()).stream()
            .anyMatch(reader -> !reader.equals(except) && pending.contains(reader))
        || aliases.getOrDefault(vector, List.of()).stream()
            .anyMatch(alias -> isNeeded(alias, except));
  }

  private void writeAllFor(Node root) {
    Graphs.inOrder(List.of(root)).forEach(this::write);
  }

  private void write(Node node) {
    if (!pending.remove(node)) {
      return;
    }
    ForeachCall call = calls.get(node);
    if (call != null) {
      foreach(node, call);
    } else if (OptimizerGraph.evaluates(node)) {
      evaluate(node);
    } else if (node.isScalar()) {
      writeNumber(node);
    } else {
      vector(node);
    }
  }

  private void vector(Node node) {
    switch (node.op()) {
      case INPUT -> bind(node, Code.atom(node.equals(OptimizerGraph.WEIGHTS) ? "w" : "g"));
      case PAST -> {
        String name = file.name(node.sequence());
        assign(node, name, "batch.vector(\"" + name + "\")");
        // Outside a step, the state is only read.
        if (!stores.isEmpty()) {
          owned.add(node);
        }
      }
      case FILL -> {
        Node number = node.argument(0);
        String each =
            number.isConstant(0)
                ? "torch.zeros_like(a)"
                : "torch.zeros_like(a).add_(" + value(number).text() + ")";
        create(node, "[" + each + " for a in w]");
      }
      case CALL -> eachPart(node);
      case PROX -> {
        file.template.want("prox");
        create(
            node,
            "batch.prox("
                + code(node.argument(0)).text()
                + ", "
                + value(node.argument(1)).text()
                + ")");
      }
      default -> {
        if (node.op() == Op.SELECT
            && isOnHost(node.argument(0))
            && node.arguments().stream().filter(Node::isScalar).count() == 1) {
          String condition = condition(node.argument(0)).at(Binding.COMPARISON);
          share(
              node,
              ternary(condition, code(node.argument(1)), code(node.argument(2))).text(),
              node.arguments());
        } else {
          eachTensor(node);
        }
      }
    }
  }

  /** The results are copied, as the function may give back the tensor that it got. */
  private void eachPart(Node node) {
    List<String> values = new ArrayList<>();
    List<String> vectors = new ArrayList<>();
    node.arguments().forEach(each -> (each.isScalar() ? values : vectors).add(tensor(each).text()));
    String function = PartFunction.define((EachPart) node.operator(), "torch", this);
    String numbers = names.like("numbers");
    lines.addAll(PythonText.listed(numbers + ": list[Any] = [", values, "]", width()));
    String all = "zip(" + String.join(", ", vectors) + ", strict=True)";
    create(node, "[" + function + "(*a, *" + numbers + ").clone() for a in " + all + "]");
  }

  /** Whether the function needs new tensors at the tuning's own values. */
  boolean allocates() {
    return allocates;
  }

  private void create(Node node, String expression) {
    allocates = true;
    assign(node, names.numbered("t"), expression);
    owned.add(node);
  }

  private void share(Node node, String expression, List<Node> sources) {
    assign(node, names.numbered("t"), expression);
    sources.forEach(
        source -> aliases.computeIfAbsent(source, unused -> new ArrayList<>()).add(node));
  }

  private void evaluate(Node node) {
    file.template.want("yield");
    Node point = node.argument(0);
    String request = "yield _Point(" + code(point).text() + ")";
    if (node.op() == Op.EXACT_GRAD) {
      // A pass over all the data is costly, so it is skipped at the steps that discard it.
      List<String> arguments = new ArrayList<>(List.of(code(point).text(), "exact=True"));
      onlyUsedIn(node, this::isOnHost)
          .map(
              branch ->
                  (branch.side() ? "needed=" : "needed=not ")
                      + condition(branch.condition()).at(Binding.SUM))
          .ifPresent(arguments::add);
      lines.addAll(PythonText.listed("yield _Point(", arguments, ")", width()));
    } else if (node.op() == Op.OBJECTIVE && losses.containsKey(point)) {
      bind(node, Code.atom(Objects.requireNonNull(losses.get(point))));
    } else if (nodes.stream()
            .anyMatch(other -> other.op() == Op.OBJECTIVE && other.argument(0).equals(point))
        && !losses.containsKey(point)) {
      assign(node, names.like("loss"), request);
      losses.put(point, code(node).text());
    } else {
      lines.add(request);
    }
    if (node.op() != Op.OBJECTIVE) {
      assign(node, names.like("g"), "batch.gradients()");
    }
  }

  /** An operation that has no form for lists, as a loop over the tensors. */
  private void eachTensor(Node node) {
    Map<Node, Code> lists = new LinkedHashMap<>();
    for (Node argument : node.arguments()) {
      if (!argument.isScalar()) {
        lists.putIfAbsent(argument, code(argument));
      }
    }
    List<String> tensors = List.of("a", "b", "c").subList(0, lists.size());
    List<Node> vectors = List.copyOf(lists.keySet());
    vectors.forEach(vector -> bind(vector, Code.atom(tensors.get(vectors.indexOf(vector)))));
    // A choice on the host may give a number, or the very tensor that it got.
    String each =
        node.op() == Op.SELECT && isOnHost(node.argument(0))
            ? "a.clone().copy_(" + arithmetic(node).text() + ")"
            : arithmetic(node).at(Binding.ATOM) + ".to(a.dtype)";
    lists.forEach(this::bind);
    String all = String.join(", ", lists.values().stream().map(Code::text).toList());
    String loop =
        "for "
            + String.join(", ", tensors)
            + " in "
            + (lists.size() == 1 ? all : "zip(" + all + ", strict=True)");
    String name = names.numbered("t");
    String line = name + " = [" + each + " " + loop + "]";
    lines.addAll(
        line.length() <= width()
            ? List.of(line)
            : List.of(name + " = [", "    " + each, "    " + loop, "]"));
    bind(node, Code.atom(name));
    owned.add(node);
  }

  @Override
  Code condition(Node node) {
    // A comparison of vectors is kept as numbers.
    return node.isScalar()
        ? super.condition(node)
        : new Code(code(node).text() + " != 0", Binding.COMPARISON);
  }

  private void foreach(Node node, ForeachCall call) {
    Node first = call.operands().get(0);
    Node factor = call.factor();
    boolean scales = call.name().equals("mul") && isOnHost(call.operands().get(1));
    Node decisive = scales ? call.operands().get(1) : factor;
    boolean oftenIdle = decisive != null && atTuning(decisive).isConstant(scales ? 1 : 0);
    if (decisive != null
        && (oftenIdle || value(decisive).text().length() > width() / 3)
        && !value(decisive).text().matches("[\\w.]+")) {
      assign(decisive, names.numbered("c"), code(decisive).text());
    }
    List<String> arguments = new ArrayList<>();
    call.operands().forEach(operand -> arguments.add(value(operand).text()));
    if (factor != null) {
      arguments.add(
          call.keyword()
              + value(factor).at(call.keyword().endsWith("-") ? Binding.POWER : Binding.CHOICE));
    }
    if (call.name().equals(ForeachCall.ADD_PAIR)) {
      addPair(node, first, arguments);
      return;
    }
    String function = "torch._foreach_" + call.name();
    // A term that the tuning switches off, such as a weight decay of 0, costs no pass.
    String needed =
        decisive != null && oftenIdle
            ? value(decisive).text() + (scales ? " != 1" : " != 0")
            : null;
    if (mayBeOverwritten(first, node) && !isNeeded(first, node)) {
      List<String> statement =
          PythonText.listed(function + "_(", arguments, ")", width() - "    ".length());
      if (needed != null) {
        lines.add("if " + needed + ":");
      }
      statement.forEach(line -> lines.add(needed == null ? line : "    " + line));
      bind(node, code(first));
      owned.add(node);
    } else if (needed != null && !stores.containsValue(node)) {
      share(
          node,
          function
              + "("
              + String.join(", ", arguments)
              + ") if "
              + needed
              + " else "
              + arguments.get(0),
          List.of(first));
    } else {
      create(node, function + "(" + String.join(", ", arguments) + ")");
    }
  }

  private void addPair(Node node, Node first, List<String> arguments) {
    if (mayBeOverwritten(first, node) && !isNeeded(first, node)) {
      bind(node, code(first));
    } else {
      create(node, "[a.clone() for a in " + code(first).text() + "]");
    }
    arguments.set(0, code(node).text());
    lines.addAll(PythonText.listed(ForeachCall.ADD_PAIR + "(", arguments, ")", width()));
    file.template.want(ForeachCall.ADD_PAIR);
    allocates = true;
  }

  private Node atTuning(Node number) {
    return new Rewriter(
            node ->
                node.op() == Op.PARAMETER
                    ? Node.constant(file.parameters.value(node.index()))
                    : node)
        .rewrite(number);
  }

  /** A state holds Python's own floats, as {@code torch.load} refuses NumPy's. */
  private String plainNumber(Node node) {
    return node.op() == Op.CONSTANT
        ? PythonText.real(node.number())
        : "float(" + code(node).text().replaceFirst("^np\\.float64\\(([^()]*)\\)$", "$1") + ")";
  }

  private void finish() {
    Set<String> taken = new HashSet<>(Set.of("w"));
    Set<Sequence> tensors = storedOnDevice(file.graph);
    stores.forEach(
        (sequence, node) -> {
          String name = file.name(sequence);
          String text = code(node).text();
          if (node.isScalar()) {
            String number = tensors.contains(sequence) ? tensor(node).text() : plainNumber(node);
            lines.addAll(
                PythonText.listed(
                    "batch.store_number(", List.of('"' + name + '"', number), ")", width()));
            return;
          }
          file.template.want("stored vectors");
          if (!owned.contains(node) || !taken.add(text)) {
            lines.add("batch.store(\"" + name + "\", [a.clone() for a in " + text + "])");
          } else if (!text.equals(name)) {
            lines.add("batch.store(\"" + name + "\", " + text + ")");
          }
        });
    if (weights != null && !code(weights).text().equals("w")) {
      lines.add("torch._foreach_copy_(w, " + code(weights).text() + ")");
    }
  }
}
