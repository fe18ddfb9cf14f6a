package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what an optimizer stores. The weights are the point where the next gradient is wanted.
 * Each other point, such as x[k-1], is stored as its difference from a neighbour, because a
 * difference of two rounded points has lost the digits that momentum lives in.
 */
final class StateLayout {
  private static final Node WEIGHTS = OptimizerGraph.WEIGHTS;

  /** A point that is stored as {@code neighbour - point}. */
  private record Difference(Sequence neighbour, Sequence stored) {}

  private final ScalarAlgebra algebra = new ScalarAlgebra();
  private final Map<Sequence, Update> updates = new LinkedHashMap<>();
  private final List<StepCondition> checks = new ArrayList<>();
  private final Map<Sequence, Difference> points = new LinkedHashMap<>();
  private final Sequence x;

  /** The sequence that is not stored, as it follows from the weights. */
  private Sequence anchor;

  /** The point of the gradient, where that is not x. */
  private @Nullable Node lookAhead;

  /** The weights are the anchor plus these multiples of stored vectors. */
  private final Map<Node, Node> offset = new LinkedHashMap<>();

  StateLayout(Rule flat) {
    x = flat.iterate().sequence();
    anchor = x;
    flat.updates().forEach(this::add);
    for (StepCondition check : flat.checks()) {
      checks.add(new StepCondition(algebra.merged(check.holds()), check.failure()));
    }
    findPoints();
    if (!points.isEmpty() && Graphs.uses(nextValues(), Op.PROX)) {
      seeThroughProx();
    }
    placeWeights();
  }

  private void add(Update update) {
    Node first = algebra.merged(update.first());
    updates.put(
        update.sequence(), new Update(update.sequence(), first, algebra.merged(update.next())));
  }

  private Update update(Sequence sequence) {
    return Objects.requireNonNull(updates.get(sequence));
  }

  private List<Node> nextValues() {
    return updates.values().stream().map(Update::next).toList();
  }

  private Node now(Sequence sequence) {
    return algebra.merged(sequence.now());
  }

  private Combination alone(Node vector) {
    return Combination.of(vector, algebra);
  }

  /** A sequence holds points if it starts where x does, or moves with x. */
  private void findPoints() {
    int known = -1;
    while (points.size() > known) {
      known = points.size();
      Expansion expansion = expansion();
      for (Update update : updates.values()) {
        Sequence sequence = update.sequence();
        boolean open =
            !isPoint(sequence) && !update.next().isScalar() && !update.next().equals(now(sequence));
        if (open
            && (update.first().op() == Op.START
                || expansion.terms(update.next()).coefficient(WEIGHTS).isConstant(1))) {
          boolean follows = update.next().op() == Op.PAST && isPoint(update.next().sequence());
          store(sequence, follows ? update.next().sequence() : x, follows);
        }
      }
    }
  }

  private boolean isPoint(Sequence sequence) {
    return sequence.equals(x) || points.containsKey(sequence);
  }

  private void store(Sequence point, Sequence neighbour, boolean follows) {
    String name = follows ? "d" + neighbour.name() : neighbour.name() + "_minus_" + point.name();
    points.put(point, new Difference(neighbour, new Sequence(name, Shape.OPEN_VECTOR)));
  }

  /** Writes prox(p) as p plus a correction, which leaves the differences in p their digits. */
  private void seeThroughProx() {
    Rewriter correcting =
        new Rewriter(
            node ->
                node.op() == Op.PROX ? node.argument(0).plus(node.minus(node.argument(0))) : node);
    List.copyOf(updates.values()).forEach(update -> add(correcting.rewrite(update)));
  }

  private Expansion expansion() {
    Combination base = alone(WEIGHTS);
    for (Map.Entry<Node, Node> term : offset.entrySet()) {
      base = base.minus(alone(term.getKey()).times(term.getValue()));
    }
    Map<Node, Combination> given = new HashMap<>(Map.of(now(anchor), base));
    Set<Node> differences = new HashSet<>();
    points.forEach(
        (point, difference) -> {
          Combination neighbour = Objects.requireNonNull(given.get(now(difference.neighbour())));
          given.put(now(point), neighbour.minus(alone(now(difference.stored()))));
          differences.add(now(difference.stored()));
        });
    if (lookAhead != null) {
      given.put(lookAhead, alone(WEIGHTS));
    }
    Map<Node, Node> overwritten = new HashMap<>();
    updates.forEach(
        (sequence, update) -> {
          if (!given.containsKey(now(sequence))) {
            overwritten.put(update.next(), now(sequence));
          }
        });
    return new Expansion(algebra, given, differences, overwritten);
  }

  /** Puts the weights at a gradient's point, if one is known before its step and starts at x[0]. */
  private void placeWeights() {
    Expansion expansion = expansion();
    List<Node> candidates =
        Graphs.inOrder(nextValues()).stream()
            .filter(node -> node.op() == Op.GRAD && node.argument(0).op() != Op.START)
            .map(node -> node.argument(0))
            .filter(point -> isKnownAhead(point) && expansion.terms(atStart(point)).is(WEIGHTS))
            .toList();
    if (candidates.isEmpty() || candidates.stream().anyMatch(y -> expansion.terms(y).is(WEIGHTS))) {
      return;
    }
    Node y = candidates.get(0);
    Combination ahead = expansion.terms(y).minus(alone(WEIGHTS));
    lookAhead = y;
    if (ahead.vectors().stream()
        .allMatch(v -> v.op() == Op.PAST && isOfNumbers(ahead.coefficient(v)))) {
      ahead.vectors().forEach(vector -> offset.put(vector, remembered(ahead.coefficient(vector))));
      return;
    }
    // x does not follow from such a point, so it takes a stored vector of its own.
    anchor = new Sequence("y", Shape.OPEN_VECTOR);
    add(new Update(anchor, update(x).first(), atNextStep(y)));
    Map<Sequence, Difference> others = new LinkedHashMap<>(points);
    points.clear();
    store(x, anchor, false);
    points.putAll(others);
  }

  private static boolean isKnownAhead(Node point) {
    return Graphs.inOrder(List.of(point)).stream().noneMatch(OptimizerGraph::evaluates);
  }

  private static boolean isOfNumbers(Node coefficient) {
    return Graphs.inOrder(List.of(coefficient)).stream().allMatch(Node::isScalar);
  }

  /**
   * Stores a coefficient of the look-ahead. A scheduler may change a parameter between two steps,
   * and x must be found with the number that placed the weights.
   */
  private Node remembered(Node coefficient) {
    if (coefficient.op() == Op.CONSTANT) {
      return coefficient;
    }
    Sequence ahead = new Sequence("ahead", Shape.NUMBER);
    add(new Update(ahead, atStart(coefficient), atNextStep(coefficient)));
    return now(ahead);
  }

  private Node atStart(Node node) {
    return atAnotherStep(node, Node.ZERO, Update::first);
  }

  private Node atNextStep(Node node) {
    return atAnotherStep(node, Node.STEP.plus(1), Update::next);
  }

  /** Goes by way of placeholders, as the new values hold k and sequences that must stay. */
  private Node atAnotherStep(Node node, Node step, Function<Update, Node> value) {
    Map<Node, Node> values = new HashMap<>();
    Rewriter hiding =
        new Rewriter(
            part -> {
              if (part.op() != Op.STEP && part.op() != Op.PAST) {
                return part;
              }
              Node placeholder = Node.input(part.shape());
              values.put(
                  placeholder, part.op() == Op.STEP ? step : value.apply(update(part.sequence())));
              return placeholder;
            });
    return algebra.merged(
        new Rewriter(part -> values.getOrDefault(part, part)).rewrite(hiding.rewrite(node)));
  }

  /**
   * The optimizer, whose result is its move.
   *
   * @param factor what the move is multiplied by
   * @param addWeights whether the result is the weights after that move
   */
  OptimizerGraph graph(Node factor, boolean addWeights) {
    Expansion step = expansion();
    Combination move = step.terms(update(anchor).next()).minus(alone(WEIGHTS));
    List<Update> state = new ArrayList<>();
    Map<Node, Combination> nextTerms = new LinkedHashMap<>();
    for (Update update : updates.values()) {
      Difference difference = points.get(update.sequence());
      if (difference != null) {
        Update neighbour = update(difference.neighbour());
        Node stored = now(difference.stored());
        Combination first = step.terms(neighbour.first()).minus(step.terms(update.first()));
        Combination next = step.terms(neighbour.next()).minus(step.terms(update.next()));
        state.add(new Update(difference.stored(), first.node(), next.node(stored)));
        nextTerms.put(stored, next);
      } else if (!update.sequence().equals(anchor)) {
        state.add(
            new Update(update.sequence(), step.value(update.first()), step.value(update.next())));
        if (!update.next().isScalar()) {
          nextTerms.put(now(update.sequence()), step.terms(update.next()));
        }
      }
    }
    for (Map.Entry<Node, Node> term : offset.entrySet()) {
      Combination next = Objects.requireNonNull(nextTerms.get(term.getKey()));
      move = move.plus(next.times(step.value(atNextStep(term.getValue()))));
    }
    for (Map.Entry<Node, Combination> next : nextTerms.entrySet()) {
      if (next.getValue().vectors().size() > 1) {
        move = move.reusing(next.getValue(), next.getValue().node(next.getKey()));
      }
    }
    Node result = addWeights ? weightsAfter(move, factor) : move.times(factor).node();
    Set<Node> checked = new HashSet<>();
    List<StepCondition> expanded =
        checks.stream()
            .map(check -> new StepCondition(step.value(check.holds()), check.failure()))
            .filter(check -> !check.holds().isConstant(1) && checked.add(check.holds()))
            .toList();
    return withoutUnread(new OptimizerGraph(state, result, step.value(now(x)), expanded));
  }

  /** The move's terms are summed first, so that the weights are rounded once. */
  private Node weightsAfter(Combination move, Node factor) {
    Combination rest = move.without(WEIGHTS).times(factor);
    Combination whole = rest.vectors().size() > 1 ? alone(rest.node()) : rest;
    return alone(WEIGHTS)
        .plus(algebra.times(move.coefficient(WEIGHTS), factor), WEIGHTS)
        .plus(whole)
        .node(WEIGHTS);
  }

  private static OptimizerGraph withoutUnread(OptimizerGraph graph) {
    List<Update> read = new ArrayList<>();
    Set<Node> listed = new HashSet<>();
    List<Node> pending = new ArrayList<>(List.of(graph.result(), graph.iterate()));
    graph.checks().forEach(check -> pending.add(check.holds()));
    while (!pending.isEmpty()) {
      List<Node> found = Graphs.inOrder(List.copyOf(pending), listed);
      pending.clear();
      for (Update update : graph.state()) {
        if (found.stream()
            .anyMatch(node -> node.op() == Op.PAST && node.sequence().equals(update.sequence()))) {
          read.add(update);
          pending.add(update.next());
        }
      }
    }
    List<Update> state = graph.state().stream().filter(read::contains).toList();
    return new OptimizerGraph(state, graph.result(), graph.iterate(), graph.checks());
  }
}
