package dev.mom.engine.builtin;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.TuningSource;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of a built-in. A getter refuses an argument that is not of the getter's kind. */
public final class Call {
  private final Builtin builtin;
  private final @Nullable Object[] arguments;
  private final Context context;

  Call(Builtin builtin, @Nullable Object[] arguments, Context context) {
    this.builtin = builtin;
    this.arguments = arguments;
    this.context = context;
  }

  public Budget budget() {
    return context;
  }

  public Context context() {
    return context;
  }

  /** Whether the parameter was given, or has a default. */
  public boolean has(String name) {
    return arguments[builtin.signature().indexOf(name)] != null;
  }

  /** The argument, or none if it was left out. */
  public Object value(String name) {
    return value(builtin.signature().indexOf(name));
  }

  /** The argument of the parameter at this position, or none if it was left out. */
  public Object value(int position) {
    Object value = arguments[position];
    return value == null ? None.NONE : value;
  }

  private Object value(String name, Kind kind) {
    return builtin.checked(name, kind, value(name), context);
  }

  public double number(String name) {
    return (Double) value(name, Kind.NUMBER);
  }

  /** A whole number of either sign, such as a seed. */
  public long integer(String name) {
    return ((Double) value(name, Kind.INTEGER)).longValue();
  }

  /** A whole number from 0 to {@link Values#MAX_SIZE}. */
  public int count(String name) {
    double count = (Double) value(name, Kind.COUNT);
    if (count > Values.MAX_SIZE) {
      throw Refusal.ofArgument(name, "`" + name + "` must be at most " + Values.MAX_SIZE);
    }
    return (int) count;
  }

  public boolean flag(String name) {
    return (Boolean) value(name, Kind.BOOLEAN);
  }

  public String string(String name) {
    return (String) value(name, Kind.STRING);
  }

  /** The vector's entries, in an array that must not be changed. */
  public double[] vector(String name) {
    return ((Vector) value(name, Kind.VECTOR)).array();
  }

  public Matrix matrix(String name) {
    return ((MatrixValue) value(name, Kind.MATRIX)).matrix();
  }

  public Items list(String name) {
    return (Items) value(name, Kind.LIST);
  }

  public RecordValue record(String name) {
    return (RecordValue) value(name, Kind.RECORD);
  }

  public Table table(String name) {
    return (Table) value(name, Kind.TABLE);
  }

  public FunctionValue function(String name) {
    return (FunctionValue) value(name, Kind.FUNCTION);
  }

  public ProblemValue problem(String name) {
    return (ProblemValue) value(name, Kind.PROBLEM);
  }

  public NoiseValue noise(String name) {
    return (NoiseValue) value(name, Kind.NOISE);
  }

  /** The tuning, with the problem's mu and L where it asks for them. */
  public TuningValue tuning(String name, @Nullable ProblemValue problem) {
    return tuning(name, value(name), problem);
  }

  /** A tuning that is a part of the named argument, such as an item of a list. */
  public TuningValue tuning(String name, Object item, @Nullable ProblemValue problem) {
    TuningSource source = (TuningSource) builtin.checked(name, Kind.TUNING, item, context);
    try {
      return source.on(problem, context);
    } catch (Refusal refusal) {
      throw Refusal.ofArgument(
          name, String.valueOf(refusal.getMessage()), refusal.hints().toArray(new String[0]));
    }
  }

  /**
   * Puts a smaller value of the same meaning in an argument's place. A result remembers its call,
   * and would otherwise keep the larger one alive.
   */
  public void shrink(String name, Object smaller) {
    arguments[builtin.signature().indexOf(name)] = smaller;
  }

  /** The further positional arguments. */
  public List<Object> rest(String name) {
    return Arrays.asList((Object[]) value(name));
  }

  /** The Java object behind the result that this function is a member of. */
  public <T> T self(Class<T> type) {
    return type.cast(Objects.requireNonNull(arguments[arguments.length - 1]));
  }

  /** Calls a function value with positional arguments. */
  public Object apply(FunctionValue function, Object... values) {
    return function.call(context, values);
  }

  /** The file that a string argument names, if the host has granted it. */
  public Path fileToRead(String name) {
    return context.fileToRead(string(name));
  }

  /** As {@link #fileToRead}, for a file that is to be made or replaced. */
  public Path fileToWrite(String name) {
    return context.fileToWrite(string(name));
  }
}
