package dev.mom.codegen;

import dev.mom.graph.AxisLength;
import dev.mom.graph.EachPart;
import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Extremum;
import dev.mom.graph.Graphs;
import dev.mom.graph.Lookup;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings a method's equations to the few forms that the generator knows, or refuses them. In the
 * result, each earlier value is a sequence of its own, every vector is as long as the weights, and
 * no first value needs the model.
 */
final class FlatRule {
  /** Each stored vector is a copy of the model, so this is far more than training can afford. */
  private static final int MOST_SEQUENCES = 200;

  /** A hundred times the largest method of the library, and past what anyone would read. */
  private static final int MOST_OPERATIONS = 10_000;

  private final Rule rule;
  private final UnaryOperator<Node> parameters;
  private final Map<Sequence, Update> flat = new LinkedHashMap<>();
  private final Map<Sequence, Sequence> earlier = new HashMap<>();
  private final List<Node> roots = new ArrayList<>();
  private final Map<Node, Integer> draws = new HashMap<>();
  private final Rewriter plain = new Rewriter(this::plain);
  private final Rewriter reads = new Rewriter(this::read);
  private final Sequence start = new Sequence("start", Shape.OPEN_VECTOR);

  private FlatRule(Rule rule, UnaryOperator<Node> parameters) {
    this.rule = rule;
    this.parameters = parameters;
  }

  /**
   * Flattens a rule.
   *
   * @param parameters gives each parameter's node, or a constant to put in its place
   */
  static Rule of(Rule rule, UnaryOperator<Node> parameters) {
    return new FlatRule(rule, parameters).flattened();
  }

  static Refusal refusal(String reason, String... hints) {
    return Refusal.ofArgument("tuning", "cannot generate an optimizer: " + reason, hints);
  }

  private Rule flattened() {
    rule.updates().forEach(update -> roots.addAll(List.of(update.first(), update.next())));
    rule.checks().forEach(check -> roots.add(check.holds()));
    if (Graphs.inOrder(roots).size() > MOST_OPERATIONS) {
      throw refusal("the method takes more than " + MOST_OPERATIONS + " operations");
    }
    for (Update update : rule.updates()) {
      Node first = plain.rewrite(update.first());
      flat.put(update.sequence(), new Update(update.sequence(), first, first));
    }
    for (Update update : rule.updates()) {
      Node first = flatUpdate(update.sequence()).first();
      flat.put(update.sequence(), new Update(update.sequence(), first, inStep(update.next())));
    }
    List<StepCondition> checks = new ArrayList<>();
    for (StepCondition check : rule.checks()) {
      if (!isFinitenessOfSchedule(check.holds())) {
        conjuncts(inStep(check.holds()))
            .forEach(holds -> checks.add(new StepCondition(holds, check.failure())));
      }
    }
    List<Update> updates = new ArrayList<>();
    for (Update update : flat.values()) {
      Node first = isLate(update.first()) ? Node.ZERO : update.first();
      updates.add(new Update(update.sequence(), first, update.next()));
    }
    return new Rule(updates, checks);
  }

  /** Splits {@code a and b}, so that each part is a plain comparison in the file. */
  private static List<Node> conjuncts(Node holds) {
    boolean both =
        holds.op() == Op.MULTIPLY || (holds.op() == Op.SELECT && holds.argument(2).isConstant(0));
    if (both) {
      return Stream.of(0, 1).flatMap(i -> conjuncts(holds.argument(i)).stream()).toList();
    }
    boolean saysTrue =
        holds.op() == Op.EQUAL
            && holds.argument(1).isConstant(1)
            && FunctionBody.isComparison(holds.argument(0));
    return List.of(saysTrue ? holds.argument(0) : holds);
  }

  /** A schedule that is not finite shows in the weights at once, so it needs no test of its own. */
  private static boolean isFinitenessOfSchedule(Node holds) {
    Node test =
        holds.op() == Op.SELECT && holds.argument(2).isConstant(1) ? holds.argument(1) : holds;
    return test.op() == Op.LESS
        && test.argument(1).isConstant(Double.POSITIVE_INFINITY)
        && !Graphs.uses(List.of(test), Op.PAST);
  }

  private Update flatUpdate(Sequence sequence) {
    return Objects.requireNonNull(flat.get(sequence));
  }

  private Node inStep(Node node) {
    return reads.rewrite(plain.rewrite(node));
  }

  /** Whether a first value needs the model or a sum over it, and so waits for the first step. */
  private static boolean isLate(Node first) {
    return Graphs.inOrder(List.of(first)).stream()
        .anyMatch(
            node ->
                !node.op().isElementwise() && node.op() != Op.FILL && !node.arguments().isEmpty());
  }

  private Node read(Node node) {
    if (node.op() == Op.START) {
      flat.putIfAbsent(start, new Update(start, node, start.now()));
      return start.now();
    } else if (node.op() != Op.PAST) {
      return node;
    }
    Sequence sequence = node.sequence();
    for (int lag = 0; lag < node.index(); lag++) {
      sequence = oneStepBefore(sequence);
    }
    return present(sequence);
  }

  private Node present(Sequence sequence) {
    Node first = flatUpdate(sequence).first();
    return isLate(first)
        ? Node.apply(Op.EQUAL, Node.STEP, Node.ZERO).select(first, sequence.now())
        : sequence.now();
  }

  private Sequence oneStepBefore(Sequence sequence) {
    Sequence before = earlier.get(sequence);
    if (before == null) {
      if (flat.size() >= MOST_SEQUENCES) {
        throw refusal("it would store more than " + MOST_SEQUENCES + " earlier values");
      }
      String name = sequence.name();
      before = new Sequence(name.endsWith("_before") ? name : name + "_before", sequence.shape());
      earlier.put(sequence, before);
      flat.put(before, new Update(before, flatUpdate(sequence).first(), present(sequence)));
    }
    return before;
  }

  private Node plain(Node node) {
    return switch (node.op()) {
      case PARAMETER -> parameters.apply(node);
      case NORMAL, UNIFORM -> throw refusal("the method draws random numbers");
      case PAST -> {
        if (isList(node)) {
          throw refusal(
              "`" + node.sequence().name() + "` holds a list",
              "a sequence can hold a number, or a vector as long as x");
        }
        yield node;
      }
      case ELEMENT -> entry(node.argument(0), node.index());
      case SUM -> isList(node.argument(0)) ? folded(Op.ADD, node.argument(0)) : node;
      case GRAD, EXACT_GRAD, OBJECTIVE, PROX -> oracle(node);
      case CALL -> call(node);
      case MULTIPLY_ADD -> node.argument(0).times(node.argument(1)).plus(node.argument(2));
      case SMALL_ANGLE -> node.argument(0);
      case ROUND -> {
        // The frameworks round halves to even, and Mom rounds them away from zero.
        Node size = node.argument(0).map(Op.ABS);
        Node whole = size.map(Op.FLOOR);
        Node up = Node.apply(Op.LESS_OR_EQUAL, Node.constant(0.5), size.minus(whole));
        yield node.argument(0).map(Op.SIGN).times(whole.plus(up));
      }
      default -> node;
    };
  }

  /** A step has one batch, the closure's. A gradient keeps a number for its draw, to stay apart. */
  private Node oracle(Node node) {
    Node point = node.argument(0);
    if (node.asksUnusualTerm()) {
      throw refusal("the method asks for a `term` of a sum, and a model has one loss");
    } else if (node.op() == Op.PROX) {
      if (!node.argument(1).isScalar()) {
        throw refusal("the method gives `prox` a step size for each entry");
      }
      return node;
    } else if (node.op() == Op.GRAD && node.argument(1).op() == Op.CONSTANT) {
      return node; // A sum that simplifies to a gradient brings it here a second time.
    } else if (node.arguments().size() > 1 && node.argument(1).op() != Op.BATCH) {
      throw refusal(
          "the method keeps a batch from an earlier step, or chooses between batches",
          "a training loop gives each step one batch");
    }
    return switch (node.op()) {
      case OBJECTIVE -> Node.objective(point);
      case GRAD ->
          Node.grad(
              point,
              Node.constant(draws.computeIfAbsent(node.argument(1), unused -> draws.size())));
      default -> Graphs.uses(roots, Op.GRAD) ? node : Node.grad(point, Node.ZERO);
    };
  }

  private Node call(Node node) {
    Node argument = node.argument(0);
    if (node.operator() instanceof EuclideanNorm) {
      return isList(argument)
          ? node.argument(1).map(Op.SQRT)
          : Node.call(node.operator(), Shape.NUMBER, argument);
    } else if (node.operator() instanceof Extremum extremum) {
      return isList(argument) ? folded(extremum.which(), argument) : node;
    } else if (node.operator() instanceof EachPart each) {
      EachPart flatEach = new EachPart(plainBody(each.ofMatrix()), plainBody(each.ofVector()));
      return Node.call(flatEach, node.shape(), node.arguments().toArray(Node[]::new));
    } else if (node.operator() instanceof Lookup.InData
        || node.operator() instanceof AxisLength
        || node.shape().equals(Shape.OPEN_MATRIX)) {
      return node;
    } else if (node.operator() instanceof Lookup.InVector && isList(argument)) {
      Node found = entry(argument, argument.size() - 1);
      for (int i = argument.size() - 2; i >= 0; i--) {
        found =
            Node.apply(Op.EQUAL, node.argument(1), Node.constant(i))
                .select(entry(argument, i), found);
      }
      return found;
    } else if (node.operator().isForeign()) {
      throw refusal(
          "the method calls a function that Mom cannot read, such as a host's function, or a"
              + " schedule whose loops depend on k",
          "write it as a formula in Mom, list its values and use `k -> values[k]`, or leave the"
              + " schedule to the framework's scheduler");
    }
    throw refusal("the method uses a matrix or a list of positions of a fixed size");
  }

  private EachPart.Body plainBody(EachPart.Body body) {
    return new EachPart.Body(body.inputs(), new Rewriter(this::plain).rewrite(body.result()));
  }

  /** Whether the node is a vector of a fixed length, such as Adam's betas. */
  private static boolean isList(Node node) {
    return !node.isScalar() && !node.shape().isOpen();
  }

  private static Node folded(Op op, Node list) {
    return IntStream.range(0, list.size())
        .mapToObj(at -> entry(list, at))
        .reduce((a, b) -> Node.apply(op, a, b))
        .orElseThrow();
  }

  private static Node entry(Node list, int at) {
    return new Rewriter(
            node -> node.op() == Op.ELEMENT ? oneEntry(node.argument(0), node.index()) : node)
        .rewrite(list.element(at));
  }

  private static Node oneEntry(Node list, int at) {
    if (list.op() != Op.CONCAT) {
      return Node.apply(
          list.op(),
          list.arguments().stream()
              .map(part -> part.isScalar() ? part : entry(part, at))
              .toArray(Node[]::new));
    }
    int part = 0;
    int left = at;
    while (left >= list.argument(part).size()) {
      left -= list.argument(part++).size();
    }
    return entry(list.argument(part), left);
  }
}
