package dev.mom.engine.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Anything that can be called: a built-in, a script's or host's function, a method, a tuning. */
public abstract class FunctionValue implements Storable {
  /** The same instance each time, as call sites remember how they matched it. */
  public abstract Signature signature();

  /**
   * Runs the function.
   *
   * @param arguments one for each parameter, or null where it was left out. The array is handed
   *     over.
   */
  public abstract Object invoke(@Nullable Object[] arguments, Context context);

  /** The parameters as the manual shows them. A tuning is called in more ways than that. */
  public Signature declaration() {
    return signature();
  }

  public String name() {
    return signature().name();
  }

  /** What the function is for, or empty. */
  public String doc() {
    return "";
  }

  /** The word that declares such a function: "function", "method" or "tuning". */
  public String category() {
    return "function";
  }

  /** Whether this is a host's code, which cannot be traced. */
  public boolean isForeign() {
    return false;
  }

  /** Whether this is a host's code whose parameters are not known. */
  public final boolean hidesParameters() {
    return isForeign() && signature().hasRest();
  }

  @Override
  public @Nullable Recipe recipe(Context context) {
    return null;
  }

  /** An equal function that keeps alive only those of its script's values that it uses. */
  public FunctionValue detached() {
    return this;
  }

  /** Calls the function with positional arguments. */
  public Object call(Context context, Object... arguments) {
    return callNamed(context, new String[arguments.length], arguments);
  }

  /** Calls a schedule with a step's number, which a host's language may want as an integer. */
  public Object callAtStep(Context context, double step) {
    return call(context, step);
  }

  /** Calls the function with each field of a record as a named argument. */
  public Object callWith(Context context, RecordValue named) {
    String[] labels = named.fieldNames().toArray(new String[0]);
    Object[] arguments = new Object[labels.length];
    Arrays.setAll(arguments, named::get);
    return callNamed(context, labels, arguments);
  }

  /**
   * Calls the function.
   *
   * @param labels each argument's name, or null for those at the front that go by position
   */
  public final Object callNamed(Context context, @Nullable String[] labels, Object[] arguments) {
    Signature signature = signature();
    return invoke(signature.arrange(signature.match(labels), arguments), context);
  }
}
