package dev.mom.engine.construct;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A method around a tuning that still waits for its problem, as in {@code sam(nesterov)}. */
final class WrappedTuning extends FunctionValue implements TuningSource {
  private final MethodFunction method;
  private final Object[] arguments;

  WrappedTuning(MethodFunction method, Object[] arguments) {
    this.method = method;
    this.arguments = arguments;
  }

  static boolean waits(Object argument) {
    return argument instanceof TuningFunction || argument instanceof WrappedTuning;
  }

  @Override
  public Signature signature() {
    return new Signature(
        name(), List.of(new Parameter("problem", Kind.PROBLEM, Parameter.Mode.REQUIRED, "", "")));
  }

  @Override
  public String name() {
    return TuningValue.call(method.signature(), arguments, Values::brief);
  }

  @Override
  public String category() {
    return "tuning";
  }

  @Override
  public Object invoke(@Nullable Object[] given, Context context) {
    if (given[0] instanceof ProblemValue problem) {
      return on(problem, context);
    }
    throw new Refusal(
        name() + " takes a problem, but got " + Values.describe(Objects.requireNonNull(given[0])));
  }

  @Override
  public TuningValue on(@Nullable ProblemValue problem, Context context) {
    Object[] settled =
        Arrays.stream(arguments)
            .map(each -> waits(each) ? ((TuningSource) each).on(problem, context) : each)
            .toArray();
    return method.tuning(settled, context);
  }

  @Override
  public Recipe recipe(Context context) {
    return Recipe.call(method, arguments);
  }
}
