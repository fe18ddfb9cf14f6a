package dev.mom;

import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.output.CsvOutput;
import dev.mom.engine.output.Display;
import dev.mom.engine.output.Figures;
import dev.mom.engine.output.Html;
import dev.mom.engine.output.Json;
import dev.mom.engine.storage.ValueWriter;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.figure.Drawing;
import dev.mom.figure.Figure;
import dev.mom.work.Budget;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value of a script. Reading a field or calling a function may compute, under fresh
 * limits. Using a value as a type that it is not throws a {@link MomException}.
 */
public final class Value {
  /** What a value is. Vectors, matrices and tables are lists too. */
  public enum Type {
    NONE,
    NUMBER,
    BOOLEAN,
    STRING,
    VECTOR,
    MATRIX,
    TABLE,
    LIST,
    RECORD,
    /** A function, a method, or a tuning that still needs a problem. */
    FUNCTION,
    PROBLEM,
    TUNING,
    NOISE,
    /** A result with fields, such as an analysis or a run. */
    OBJECT
  }

  /** What a host's function needs to know of an argument, beside its value. */
  enum Role {
    PLAIN,
    COUNT,
    NAMED_ARGUMENTS
  }

  final Object content;
  private final Host host;
  private final Role role;

  Value(Object content, Host host) {
    this(content, host, Role.PLAIN);
  }

  Value(Object content, Host host, Role role) {
    this.role = role;
    this.content = content;
    this.host = host;
  }

  public Type type() {
    if (content instanceof Double) {
      return Type.NUMBER;
    } else if (content instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (content instanceof String) {
      return Type.STRING;
    } else if (content instanceof Vector) {
      return Type.VECTOR;
    } else if (content instanceof MatrixValue) {
      return Type.MATRIX;
    } else if (content instanceof Table) {
      return Type.TABLE;
    } else if (content instanceof Items) {
      return Type.LIST;
    } else if (content instanceof RecordValue) {
      return Type.RECORD;
    } else if (content instanceof FunctionValue) {
      return Type.FUNCTION;
    } else if (content instanceof ProblemValue) {
      return Type.PROBLEM;
    } else if (content instanceof TuningValue) {
      return Type.TUNING;
    } else if (content instanceof NoiseValue) {
      return Type.NOISE;
    }
    return isNone() ? Type.NONE : Type.OBJECT;
  }

  public boolean isNone() {
    return content == None.NONE;
  }

  private <T> T as(Class<T> type, String wanted) {
    if (!type.isInstance(content)) {
      throw Host.error("expected " + wanted + ", but got " + Values.describe(content));
    }
    return type.cast(content);
  }

  public double asDouble() {
    return as(Double.class, "a number");
  }

  /** The number, which must be whole. */
  public long asLong() {
    double number = asDouble();
    if (number != Math.rint(number) || Math.abs(number) >= 0x1p63) {
      throw Host.error("expected a whole number that fits a long, but got " + Values.brief(number));
    }
    return (long) number;
  }

  public boolean asBoolean() {
    return as(Boolean.class, "a boolean");
  }

  public String asString() {
    return as(String.class, "a string");
  }

  /** A copy of a vector's entries. */
  public double[] asVector() {
    return as(Vector.class, "a vector").array().clone();
  }

  /** A copy of a matrix's rows. */
  public double[][] asMatrix() {
    MatrixValue matrix = as(MatrixValue.class, "a matrix");
    return host.enter(
        run -> {
          run.reserve((long) Double.BYTES * matrix.size() * matrix.columns());
          double[][] rows = new double[matrix.size()][];
          Arrays.setAll(rows, matrix.matrix()::row);
          return rows;
        });
  }

  /** A read-only view of a vector's entries, or of a matrix's, row after row. */
  public DoubleBuffer asBuffer() {
    double[] entries =
        content instanceof MatrixValue matrix
            ? host.enter(matrix::entries)
            : as(Vector.class, "a vector or a matrix").array();
    int length = content instanceof MatrixValue matrix ? size() * matrix.columns() : size();
    return DoubleBuffer.wrap(entries, 0, length).asReadOnlyBuffer();
  }

  /** A record's fields, in their order. */
  public Map<String, Value> asRecord() {
    RecordValue record = as(RecordValue.class, "a record");
    Map<String, Value> fields = new LinkedHashMap<>();
    for (String name : record.fieldNames()) {
      fields.put(name, new Value(record.get(fields.size()), host));
    }
    return fields;
  }

  /** How many items a list has. */
  public int size() {
    return as(Items.class, "a list").size();
  }

  /** An item of a list, counted from 0. */
  public Value get(int index) {
    if (index < 0 || index >= size()) {
      throw Host.error("index " + index + " is outside a list of length " + size());
    }
    return new Value(((Items) content).get(index), host);
  }

  /** The names of the fields, or of a table's columns. It is empty if there are none. */
  public List<String> fields() {
    if (content instanceof TuningValue tuning) {
      return host.enter(tuning::allFieldNames);
    }
    return content instanceof HasFields owner ? List.copyOf(owner.fieldNames()) : List.of();
  }

  /** Whether this is among the {@link #fields}. */
  public boolean has(String field) {
    return content instanceof ObjectValue<?> result
        ? result.type().indexOf(field) >= 0
        : fields().contains(field);
  }

  /** Whether this is the step number that a host's function gets when it serves as a schedule. */
  public boolean isCount() {
    return role == Role.COUNT;
  }

  /**
   * Whether this is a record of arguments by name. A host's function that declares no parameters
   * gets one as its only argument when it is called by name, as {@code tune} calls it.
   */
  public boolean isNamedArguments() {
    return role == Role.NAMED_ARGUMENTS;
  }

  /** Whether a result's field counts something, as a run's {@code steps} does. */
  public boolean isCount(String field) {
    return content instanceof ObjectValue<?> result && result.type().isCount(field);
  }

  /**
   * The fields that printing and saving show, as a record: those that are quick to compute and have
   * a value. A list, or a value without fields, comes back as it is.
   */
  public Value summary() {
    return host.value(
        run ->
            Objects.requireNonNullElse(dev.mom.engine.output.RecordView.of(content, run), content));
  }

  /** A field, or a table's column. */
  public Value get(String field) {
    Object known = content instanceof RecordValue record ? record.get(field) : null;
    return known != null
        ? new Value(known, host)
        : host.value(run -> FieldAccess.get(content, field, run));
  }

  /** Several fields' numbers at once, with NaN for a field that is absent or is no number. */
  public double[] numbers(List<String> fields) {
    return host.enter(
        run -> {
          double[] numbers = new double[fields.size()];
          for (int i = 0; i < numbers.length; i++) {
            Object field =
                content instanceof HasFields owner ? owner.field(fields.get(i), run) : null;
            numbers[i] = field instanceof Double number ? number : Double.NaN;
          }
          return numbers;
        });
  }

  /**
   * Calls a function with positional arguments, each of which {@link Mom#value} takes. Java spreads
   * a lone {@code double[][]} over the arguments, so cast it to {@code Object}.
   */
  public Value call(@Nullable Object... arguments) {
    return callNamed(Arrays.asList(arguments), Map.of());
  }

  /** Calls a function with positional and named arguments. */
  public Value callNamed(List<?> positional, Map<String, ?> named) {
    FunctionValue function = as(FunctionValue.class, "a function");
    return host.value(
        run -> {
          Object[] values = new Object[positional.size() + named.size()];
          String[] labels = new String[values.length];
          int at = 0;
          for (Object argument : positional) {
            values[at++] = host.values.toMom("function", argument, run);
          }
          for (Map.Entry<String, ?> argument : named.entrySet()) {
            labels[at] = argument.getKey();
            values[at++] = host.values.toMom(argument.getKey(), argument.getValue(), run);
          }
          return function.callNamed(run, labels, values);
        });
  }

  /** The method that a tuning was made from. Each of its parameters is a field of the tuning. */
  public Value method() {
    return new Value(as(TuningValue.class, "a tuning").method(), host);
  }

  /** A function's name, docs and parameters. */
  public Declaration declaration() {
    return Declaration.of(as(FunctionValue.class, "a function"));
  }

  /**
   * The value as null, a {@code Double}, {@code Boolean} or {@code String}, a {@code double[]} or
   * {@code double[][]}, or a list or map of such. What has no such form stays a {@code Value}.
   */
  public @Nullable Object toJava() {
    return switch (type()) {
      case NONE -> null;
      case NUMBER, BOOLEAN, STRING -> content;
      case VECTOR -> asVector();
      case MATRIX -> asMatrix();
      case TABLE, LIST, RECORD -> host.enter(this::nestedToJava);
      default -> this;
    };
  }

  private Object nestedToJava(Budget budget) {
    if (content instanceof RecordValue record) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (String name : record.fieldNames()) {
        fields.put(name, partToJava(record.get(fields.size()), budget));
      }
      return fields;
    }
    List<@Nullable Object> items = new ArrayList<>();
    for (Object item : ((Items) content).asList()) {
      items.add(partToJava(item, budget));
    }
    return items;
  }

  private @Nullable Object partToJava(Object part, Budget budget) {
    budget.poll();
    budget.reserve(Values.ITEM_BYTES * (part instanceof Vector vector ? 1 + vector.size() / 4 : 2));
    Value value = new Value(part, host);
    return switch (value.type()) {
      case TABLE, LIST, RECORD -> value.nestedToJava(budget);
      default -> value.toJava();
    };
  }

  /** Whether a script's {@code ==} holds between this value and another, each taken as a whole. */
  public boolean isEqualTo(Value other) {
    return host.enter(run -> Values.equal(content, other.content, run));
  }

  /** A hash code that goes with {@link #isEqualTo}. */
  public int hash() {
    return host.enter(run -> Values.hash(content, run));
  }

  /** The value with all that it needs, as bytes. A figure cannot be stored. */
  public StoredValue store() {
    ValueWriter written = host.enter(run -> new ValueWriter(content, run));
    return new StoredValue(
        written.blocks(), written.hostCode().stream().map(HostFunction.class::cast).toList());
  }

  /** The value as one line of JSON, at full precision. */
  public String toJson() {
    return host.enter(run -> Json.text(content, run));
  }

  /** The text that {@code save} puts in a CSV cell, without quotes. No spreadsheet runs it. */
  public String toCell() {
    return host.enter(run -> CsvOutput.cell(content, run));
  }

  /** What the value shows, if it is a single figure. */
  public Optional<Figure> figure() {
    return drawing().filter(Figure.class::isInstance).map(Figure.class::cast);
  }

  /** What the value shows, if it is a figure or a figure of panels. */
  public Optional<Drawing> drawing() {
    return Optional.ofNullable(Figures.in(content));
  }

  /** As {@link #toHtml}, but with every row and column of a table. */
  public String toWholeHtml() {
    return host.enter(run -> Html.whole(content, run));
  }

  /**
   * The value as a piece of an HTML page, for people to read. All text in it is escaped, a long
   * table shows its ends, and a figure is an {@code svg} element.
   */
  public String toHtml() {
    return host.enter(run -> Html.of(content, run));
  }

  /** The value as {@code print} shows it. */
  @Override
  public String toString() {
    return host.enter(run -> Display.show(content, run));
  }
}
