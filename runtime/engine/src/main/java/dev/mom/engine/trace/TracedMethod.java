package dev.mom.engine.trace;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Vector;
import dev.mom.graph.DimensionNeeded;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.method.Method;
import dev.mom.method.Rule;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A method block, traced for one choice of switches and schedules and one set of assumptions. */
final class TracedMethod implements Method {
  private static final int MOST_DIMENSIONS = 32;

  /** Small, yet long enough for the slices and entries that a block is likely to take. */
  private static final int TRIAL_DIMENSION = 8;

  private final BlockTrace trace;
  private final Object[] arguments;
  private final List<String> parameters;
  private final double[] example;
  private final Optional<Rule> forAnyDimension;
  private final Predicate<double[]> assumed;
  private final List<Node> conditions;
  private final int mostAssumptions;
  private final Map<List<Shape>, Rule> rules = new ConcurrentHashMap<>();

  /**
   * Traces the block.
   *
   * @param arguments the block's arguments, with nodes in place of numbers
   * @param example the numbers of the tuning at hand
   */
  TracedMethod(
      BlockTrace trace,
      Object[] arguments,
      List<String> parameters,
      double[] example,
      Budget budget) {
    this.trace = trace;
    this.arguments = arguments;
    this.parameters = List.copyOf(parameters);
    this.example = example;
    ParameterAssumptions assumptions = new ParameterAssumptions(example, Integer.MAX_VALUE);
    this.forAnyDimension = Optional.ofNullable(ruleForAny(assumptions, budget));
    if (forAnyDimension.isPresent() || assumesNoMore(assumptions.count(), budget)) {
      this.mostAssumptions = assumptions.count();
    } else {
      // A trace at another dimension might depend on the parameters in new ways, so use this one
      // only for exactly these values.
      for (int i = 0; i < example.length; i++) {
        assumptions.valueOf(Node.parameter(i));
      }
      this.mostAssumptions = Integer.MAX_VALUE;
    }
    this.assumed = assumptions.test();
    this.conditions = assumptions.conditions();
  }

  private @Nullable Rule ruleForAny(ParameterAssumptions assumptions, Budget budget) {
    try {
      return trace.rule(Shape.OPEN_VECTOR, List.of(), arguments, assumptions, budget);
    } catch (DimensionNeeded needed) {
      return null;
    }
  }

  /** Whether the rest of the block, past its first need of the dimension, assumes nothing. */
  private boolean assumesNoMore(int soFar, Budget budget) {
    ParameterAssumptions trial = new ParameterAssumptions(example, Integer.MAX_VALUE);
    try {
      trace.rule(Shape.vector(TRIAL_DIMENSION), List.of(), arguments, trial, budget);
      return trial.count() == soFar;
    } catch (Fault fault) {
      if (fault.isStop()) {
        throw fault;
      }
      return false;
    }
  }

  boolean serves(double[] numbers) {
    return assumed.test(numbers);
  }

  @Override
  public String name() {
    String name = trace.block().name();
    return Fault.isInLibrary(trace.span()) ? Wording.withoutUnderscore(name) : name;
  }

  @Override
  public List<String> parameters() {
    return parameters;
  }

  @Override
  public List<String> wrappedParameters() {
    List<String> names = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument instanceof TuningValue wrapped) {
        names.addAll(wrapped.tuning().method().parameters());
        names.addAll(wrapped.tuning().method().wrappedParameters());
      }
    }
    return names;
  }

  @Override
  public Rule rule(int dim, Budget budget) {
    return rule(List.of(Shape.vector(dim)), budget);
  }

  @Override
  public Rule rule(List<Shape> parts, Budget budget) {
    Rule rule = rules.get(parts);
    if (rule == null) {
      int dim = parts.stream().mapToInt(Shape::size).sum();
      try {
        rule =
            trace.rule(
                Shape.vector(dim),
                parts,
                arguments,
                new ParameterAssumptions(example, mostAssumptions),
                budget);
      } catch (Fault fault) {
        throw fault.isStop() || fault.span() != null ? fault : explained(fault, dim);
      }
      if (rules.size() >= MOST_DIMENSIONS) {
        rules.clear();
      }
      rules.put(parts, rule);
    }
    return rule;
  }

  /**
   * A library method can fail at one dimension only through a list of the wrong length, so this
   * names that argument.
   */
  private RuntimeException explained(Fault fault, int dim) {
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = trace.block().signature().parameters().get(i);
      int size =
          arguments[i] instanceof Node node && !node.isScalar()
              ? node.size()
              : arguments[i] instanceof Vector vector ? vector.size() : dim;
      if (size != dim && !parameter.defaultText().startsWith("[")) {
        return new Refusal(
            "`"
                + parameter.name()
                + "` has length "
                + size
                + ", but the problem has dimension "
                + dim,
            "a list gives a value for each coordinate",
            MethodBlock.LIST_AS_SCHEDULE);
      }
    }
    return fault;
  }

  @Override
  public Optional<Rule> ruleForAnyDimension() {
    return forAnyDimension;
  }

  @Override
  public List<Node> assumptions() {
    return conditions;
  }

  @Override
  public Optional<Rule> ruleWithOpenConditions(Budget budget) {
    try {
      return Optional.ofNullable(ruleForAny(new ParameterAssumptions(example, 0), budget));
    } catch (Fault needsAValue) {
      if (needsAValue.isStop()) {
        throw needsAValue;
      }
      return Optional.empty();
    }
  }
}
