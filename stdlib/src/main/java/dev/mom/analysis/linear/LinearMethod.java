package dev.mom.analysis.linear;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Method;
import dev.mom.method.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * A method's equations in linear form, derived once for all its tunings. The state holds x[k]
 * first, and then each past value that x depends on.
 */
final class LinearMethod {
  /** Polynomials of this degree still leave 32-digit arithmetic the digits of a double. */
  private static final int MOST_STATES = 64;

  private static final Map<Method, LinearMethod> DERIVED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** From the start and the number 1 to the first state. */
  final SymbolicStep first;

  final SymbolicStep next;

  /** The scalar sequences that coefficients read, such as a momentum's own recursion. */
  final List<Sequence> scalars = new ArrayList<>();

  final List<StepCondition> checks = new ArrayList<>();

  /** The coefficients of {@link #first}, then the scalars' first values. */
  final CoefficientTape firstTape;

  /** The coefficients of {@link #next}, then the scalars' next values, then the checks. */
  final CoefficientTape nextTape;

  /** Whether all steps of any tuning are equal. */
  final boolean isConstant;

  /** How far back any scalar sequence is read. */
  final int scalarLag;

  private final Map<Sequence, Update> updates = new HashMap<>();

  /** The name of each entry of the state. */
  final List<String> stateNames;

  /** The lines whose latest values follow x in the state. */
  final List<Rule.Line> recorded = new ArrayList<>();

  final List<OracleCall> firstCalls;
  final List<OracleCall> calls;

  /** Whether it asks for an oracle that only a sum of classes has. */
  final boolean needsSum;

  /**
   * Whether a gradient shares or keeps a batch, or is exact. The matrices hold all the same, but
   * each gradient does not have an error of its own.
   */
  final boolean sharesErrors;

  static LinearMethod of(Method method) {
    return of(method, false);
  }

  /** One that {@code records} keeps every sequence of vectors in its state. It is seldom needed. */
  static LinearMethod of(Method method, boolean records) {
    LinearMethod derived = records ? null : DERIVED.get(method);
    if (derived == null) {
      Rule rule =
          method
              .ruleForAnyDimension()
              .orElseThrow(() -> new NotLinear(method.name(), "treats coordinates differently"));
      derived = new LinearMethod(method.name(), rule, records ? rule.lines() : List.of());
      if (!records) {
        DERIVED.put(method, derived);
      }
    }
    return derived;
  }

  private LinearMethod(String name, Rule rule, List<Rule.Line> lines) {
    Node start = Node.start(Shape.OPEN_VECTOR);
    Scalarizer scalarizer = new Scalarizer();
    Rewriter rewriter =
        new Rewriter(node -> node.op() == Op.START ? start : scalarizer.apply(node));
    for (Update update : rule.updates()) {
      updates.put(update.sequence(), rewriter.rewrite(update));
    }
    List<Sequence> wanted = new ArrayList<>(List.of(rule.iterate().sequence()));
    for (Rule.Line line : lines) {
      if (line.value().shape().isOpen()) {
        Sequence copy = new Sequence(line.name(), Shape.OPEN_VECTOR);
        Node atStart = Objects.requireNonNullElse(line.first(), Node.ZERO);
        updates.put(copy, rewriter.rewrite(new Update(copy, atStart, line.value())));
        wanted.add(copy);
        recorded.add(line);
      }
    }
    Linearizer linearizer = new Linearizer(independentScalars());
    List<Node> state = state(name, wanted, linearizer);
    stateNames = state.stream().map(entry -> entry.sequence().name()).toList();
    List<Node> firstValues = new ArrayList<>();
    List<Node> nextValues = new ArrayList<>();
    for (Node entry : state) {
      Update update = updateOf(entry.sequence());
      firstValues.add(update.first());
      nextValues.add(entry.index() == 0 ? update.next() : entry.sequence().past(entry.index() - 1));
    }
    first = SymbolicStep.of(List.of(start, Node.ONE), firstValues, linearizer);
    next = SymbolicStep.of(state, nextValues, linearizer);
    firstCalls = SymbolicStep.calls(firstValues, linearizer);
    calls = SymbolicStep.calls(nextValues, linearizer);
    sharesErrors = linearizer.sharesErrors();
    needsSum = linearizer.calls().stream().anyMatch(Node::asksUnusualTerm);
    if (next.oracles().size() > MOST_STATES) {
      throw new NotLinear(
          name, "calls `grad` or `prox` more than " + MOST_STATES + " times a step");
    }

    List<Node> conditions = new ArrayList<>();
    for (StepCondition check : rule.checks()) {
      Node holds = rewriter.rewrite(check.holds());
      if (linearizer.isCoefficient(holds)) {
        checks.add(check);
        conditions.add(holds);
      }
    }
    List<Node> read = new ArrayList<>(next.coefficients());
    read.addAll(conditions);
    scalarLag = findScalars(read);
    List<Node> firstOutputs = new ArrayList<>(first.coefficients());
    List<Node> nextOutputs = new ArrayList<>(next.coefficients());
    for (Sequence scalar : scalars) {
      firstOutputs.add(updateOf(scalar).first());
      nextOutputs.add(updateOf(scalar).next());
    }
    nextOutputs.addAll(conditions);
    firstTape = new CoefficientTape(firstOutputs);
    nextTape = new CoefficientTape(nextOutputs);
    isConstant = scalars.isEmpty() && nextTape.readsOnlyParameters();
  }

  private Update updateOf(Sequence sequence) {
    return Objects.requireNonNull(updates.get(sequence));
  }

  /** The largest set of scalar sequences that read nothing but each other, k and parameters. */
  private Set<Sequence> independentScalars() {
    Set<Sequence> independent = new HashSet<>(updates.keySet());
    boolean shrunk = true;
    while (shrunk) {
      Linearizer trial = new Linearizer(Set.copyOf(independent));
      shrunk = false;
      for (Update update : updates.values()) {
        if (!update.next().isScalar()
            || !trial.isCoefficient(update.first())
            || !trial.isCoefficient(update.next())) {
          shrunk |= independent.remove(update.sequence());
        }
      }
    }
    return independent;
  }

  private List<Node> state(String name, List<Sequence> wanted, Linearizer linearizer) {
    List<Node> state = new ArrayList<>();
    List<Node> pending = new ArrayList<>();
    for (Sequence sequence : wanted) {
      state.add(linearizer.past(sequence, 0));
      pending.add(updateOf(sequence).next());
    }
    Set<Node> seen = new HashSet<>(state);
    while (!pending.isEmpty()) {
      for (Node source : linearizer.sum(pending.remove(0)).keySet()) {
        if ((source.op() == Op.GRAD || source.op() == Op.EXACT_GRAD) && seen.add(source)) {
          pending.add(source.argument(0));
        } else if (source.op() == Op.PAST && !source.isScalar() && seen.add(source)) {
          state.add(source);
          pending.add(
              source.index() == 0
                  ? updateOf(source.sequence()).next()
                  : source.sequence().past(source.index() - 1));
        }
      }
      if (state.size() > MOST_STATES) {
        throw new NotLinear(name, "remembers more than " + MOST_STATES + " past vectors");
      }
    }
    return state;
  }

  /** Lists the sequences behind some numbers, and returns the longest lag at which one is read. */
  private int findScalars(List<Node> roots) {
    int lag = 0;
    for (Node node : Graphs.inOrder(roots)) {
      if (node.op() == Op.PAST) {
        lag = Math.max(lag, node.index());
        if (!scalars.contains(node.sequence())) {
          scalars.add(node.sequence());
          lag = Math.max(lag, findScalars(List.of(updateOf(node.sequence()).next())));
        }
      }
    }
    return lag;
  }
}
