package dev.mom.engine.construct;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Closure;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.message.Wording;
import dev.mom.engine.trace.MethodBlock;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.TuningSource;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method as a value. Calling it with its parameters gives a tuning. If all of them have defaults,
 * it can also be used as a tuning without a call.
 */
final class MethodFunction extends FunctionValue implements TuningSource {
  private final Closure definition;

  /** Null for a method that is defined by a call of another. */
  private final @Nullable MethodBlock block;

  private final Signature signature;
  private final boolean inLibrary;

  /** The method that this one is another name for, if it is. */
  private final @Nullable MethodFunction original;

  MethodFunction(Closure definition, boolean isBlock, RunState run) {
    this(
        definition,
        isBlock ? new MethodBlock(definition, definition.span(), run.evaluator()) : null,
        definition.signature(),
        null);
  }

  private MethodFunction(
      Closure definition,
      @Nullable MethodBlock block,
      Signature signature,
      @Nullable MethodFunction original) {
    this.original = original;
    this.signature = signature;
    this.definition = definition;
    this.block = block;
    this.inLibrary = Fault.isInLibrary(definition.body.span);
  }

  MethodFunction named(String name) {
    return new MethodFunction(definition, block, new Signature(name, signature.parameters()), this);
  }

  @Override
  public Recipe recipe(Context context) {
    return original == null
        ? Recipe.of(Recipe.Form.METHOD, definition, block != null)
        : Recipe.of(Recipe.Form.RENAMED_METHOD, original, name());
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public String doc() {
    return definition.doc();
  }

  @Override
  public String category() {
    return "method";
  }

  @Override
  public Object invoke(@Nullable Object[] given, Context context) {
    Object[] arguments = definition.withDefaults(given, (RunState) context);
    // In another method's block, an argument may follow from that method's parameters.
    Arrays.setAll(arguments, i -> context.known(arguments[i]));
    for (Object argument : arguments) {
      if (WrappedTuning.waits(argument)) {
        return new WrappedTuning(this, arguments);
      }
    }
    return tuning(arguments, context);
  }

  /** The tuning for an argument to each parameter. */
  TuningValue tuning(Object[] arguments, Context context) {
    if (block != null) {
      try {
        return new TuningValue(block.tune(arguments, context), this, arguments, inLibrary);
      } catch (Fault fault) {
        throw inLibrary && !fault.isStop() ? explained(fault, arguments) : fault;
      }
    }
    Object result = definition.invoke(arguments, context);
    if (!(result instanceof TuningValue tuning)) {
      throw new Refusal(
          "the method " + name() + " gives " + Values.describe(result),
          "after `=` comes another method with its parameters filled in");
    }
    return tuning.calledAs(this, arguments, inLibrary);
  }

  /**
   * A user cannot see the library's equations, so this finds the argument that caused a fault in
   * them.
   */
  private RuntimeException explained(Fault fault, Object[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = signature.parameters().get(i);
      boolean isSwitch = List.of("true", "false").contains(parameter.defaultText());
      Object argument = arguments[i];
      if (parameter.name().equals("tuning")) {
        if (!Kind.TUNING.accepts(argument)) {
          return wrong(parameter, Kind.TUNING.description(), argument);
        }
      } else if (!isSchedule(argument)
          && !parameter.defaultText().startsWith("\"")
          && !(argument == None.NONE && parameter.defaultText().equals("none"))
          && !(isSwitch ? Kind.BOOLEAN : Kind.NUMERIC).accepts(argument)) {
        return wrong(parameter, isSwitch ? "true or false" : "a number or a schedule", argument);
      }
    }
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = signature.parameters().get(i);
      if (arguments[i] instanceof Items list && !parameter.defaultText().startsWith("[")) {
        return wrong(parameter, "a number or a schedule", list, MethodBlock.LIST_AS_SCHEDULE);
      }
    }
    return fault;
  }

  private static boolean isSchedule(Object argument) {
    return argument instanceof FunctionValue && !(argument instanceof TuningSource);
  }

  private Refusal wrong(Parameter parameter, String wanted, Object argument, String... hints) {
    String subject =
        "`" + parameter.name() + "` of " + (inLibrary ? Wording.withoutUnderscore(name()) : name());
    return Refusal.ofArgument(
        parameter.name(),
        subject + " must be " + wanted + ", but is " + Values.describe(argument),
        hints);
  }

  @Override
  public TuningValue on(@Nullable ProblemValue problem, Context context) {
    return ((TuningSource) call(context)).on(problem, context);
  }
}
