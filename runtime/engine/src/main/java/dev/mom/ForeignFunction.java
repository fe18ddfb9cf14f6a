package dev.mom;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.graph.Node;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A host's function as a value. */
final class ForeignFunction extends FunctionValue {
  /** A host's function that is not yet a value. */
  record Callback(Signature signature, HostFunction code) {}

  private final Host host;
  private final Callback callback;

  ForeignFunction(Host host, Callback callback) {
    this.host = host;
    this.callback = callback;
  }

  @Override
  public Signature signature() {
    return callback.signature();
  }

  @Override
  public Recipe recipe(Context context) {
    return Recipe.of(Recipe.Form.HOST_FUNCTION, callback.code());
  }

  @Override
  public Map<String, Object> notes(Context context) {
    return new TreeMap<>(
        Map.of(
            NAME,
            name(),
            "parameters",
            Recipe.list(signature().names()),
            "rest",
            signature().hasRest()));
  }

  @Override
  public boolean isForeign() {
    return true;
  }

  @Override
  public Object invoke(@Nullable Object[] arguments, Context context) {
    List<Value> values = new ArrayList<>();
    for (Object argument :
        signature().hasRest() ? (Object[]) Objects.requireNonNull(arguments[0]) : arguments) {
      Object known = context.known(Objects.requireNonNull(argument));
      if (known instanceof Node) {
        throw new Refusal(
            "the host's function " + name() + " cannot be traced",
            "use it as a schedule, or in `objective`");
      }
      values.add(new Value(known, host));
    }
    return callHost(values, context);
  }

  @Override
  public Object callAtStep(Context context, double step) {
    return callHost(List.of(new Value(step, host, Value.Role.COUNT)), context);
  }

  @Override
  public Object callWith(Context context, RecordValue named) {
    return hidesParameters()
        ? callHost(List.of(new Value(named, host, Value.Role.NAMED_ARGUMENTS)), context)
        : super.callWith(context, named);
  }

  private Object callHost(List<Value> values, Context context) {
    return context.onHostThread(() -> host.values.toMom(name(), guarded(values), context));
  }

  private @Nullable Object guarded(List<Value> values) {
    try {
      return callback.code().call(values);
    } catch (MomException failure) {
      Diagnostic first = failure.diagnostics().get(0);
      throw failure.getCause() instanceof Stopped stopped
          ? stopped
          : failed(first.message(), failure);
    } catch (RuntimeException failure) {
      throw failed(failure.toString(), failure);
    }
  }

  private Fault failed(String why, RuntimeException cause) {
    return new Fault(null, name() + " failed: " + why, List.of(), cause);
  }
}
