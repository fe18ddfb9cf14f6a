package dev.mom.python;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import dev.mom.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The engine as the Python package calls it. Each call from CPython costs half a microsecond, so
 * these do in one what the public API does in several. A result is a {@code Double} or a {@link
 * Value}.
 */
public final class Bridge {
  /** What Python does for the engine. */
  public interface Python {
    void write(String line);

    /** The working directory, which Java takes to be fixed. */
    String folder();

    /** Does nothing, but lets Python run its signal handlers, which may raise. */
    void pulse();
  }

  /** A Python function. */
  public interface Callback {
    Object call(Object[] arguments);
  }

  private static final long NANOS_BETWEEN_PULSES = 20_000_000;

  private final Python python;
  private final boolean json;

  /**
   * When the next pulse is due. It is 0 on the engine's own threads, which Python does not know.
   */
  private final ThreadLocal<long[]> nextPulse = ThreadLocal.withInitial(() -> new long[1]);

  private volatile Mom mom;

  public Bridge(Python python, boolean json) {
    this.python = python;
    this.json = json;
    this.mom = builder().build();
  }

  private Mom.Builder builder() {
    return Mom.builder()
        .trusted()
        .files((path, writing) -> path.isAbsolute() ? path : Path.of(python.folder()).resolve(path))
        .onPrint(value -> python.write(json ? value.toJson() : value.toString()))
        .cancelWhen(this::pulse);
  }

  /** Sets the limits of all later work. With 0 threads, there is one for each processor. */
  public void configure(int threads, double seconds, double bytes) {
    Mom.Builder builder = builder().timeLimit(Duration.ofNanos((long) Math.ceil(seconds * 1e9)));
    if (threads > 0) {
      builder.threads(threads);
    }
    mom = builder.memoryLimit((long) Math.ceil(bytes)).build();
  }

  private boolean pulse() {
    long[] due = nextPulse.get();
    if (due[0] != 0 && System.nanoTime() - due[0] > 0) {
      python.pulse();
      due[0] = System.nanoTime() + NANOS_BETWEEN_PULSES;
    }
    return false;
  }

  /** Does work in the engine. Python's own exception comes out as it went in. */
  private <T> T guarded(Supplier<T> work) {
    nextPulse.get()[0] = System.nanoTime() + NANOS_BETWEEN_PULSES;
    try {
      return work.get();
    } catch (MomException failure) {
      boolean isError = failure.reason() == MomException.Reason.ERROR;
      throw isError && failure.getCause() instanceof RuntimeException own ? own : failure;
    }
  }

  private Object result(Supplier<Value> work) {
    return unwrapped(guarded(work));
  }

  private static Object unwrapped(Value value) {
    return value.type() == Value.Type.NUMBER ? (Object) value.asDouble() : value;
  }

  public List<String> names() {
    return mom.names();
  }

  public Object get(String name) {
    return result(() -> mom.get(name));
  }

  /** The names of the types, in the order that {@link #type} counts them. */
  public List<String> types() {
    return Arrays.stream(Value.Type.values()).map(Enum::name).toList();
  }

  @SuppressWarnings("EnumOrdinal") // Python asks for the order at run time.
  public int type(Value value) {
    return value.type().ordinal();
  }

  /**
   * Calls a function. Like {@link #field}, it does so under today's limits, not its maker's.
   *
   * @param labels the names of the last arguments, each followed by a NUL
   */
  public Object call(Value function, String labels, Object... arguments) {
    Map<String, Object> named = named(labels, arguments);
    List<Object> positional = Arrays.asList(arguments).subList(0, arguments.length - named.size());
    return result(() -> mom.value(function).callNamed(positional, named));
  }

  private static Map<String, Object> named(String labels, Object[] values) {
    if (labels.isEmpty()) {
      return Map.of();
    }
    String[] names = labels.substring(0, labels.length() - 1).split("\0", -1);
    Map<String, Object> named = new LinkedHashMap<>();
    for (int i = 0; i < names.length; i++) {
      if (named.containsKey(names[i])) {
        throw new IllegalArgumentException("the name `" + names[i] + "` is there twice");
      }
      named.put(names[i], values[values.length - names.length + i]);
    }
    return named;
  }

  public Object field(Value owner, String name) {
    return result(() -> mom.value(owner).get(name));
  }

  /** A field if it is a number, and else NaN. CPython takes a primitive twice as fast. */
  public double number(Value owner, String name) {
    return field(owner, name) instanceof Double number ? number : Double.NaN;
  }

  public Object item(Value list, int index) {
    return result(() -> list.get(index));
  }

  public Value summary(Value value) {
    return guarded(value::summary);
  }

  public String show(Value value, boolean html) {
    return guarded(html ? value::toHtml : value::toString);
  }

  public Script compile(String source, boolean isPath) {
    return guarded(
        () -> isPath ? mom.compile(Path.of(python.folder()).resolve(source)) : mom.compile(source));
  }

  public Object run(Script script, String labels, Object... values) {
    return result(() -> script.run(named(labels, values)));
  }

  /** A lone null among varargs would be taken for their array. */
  public Value none() {
    return mom.value(null);
  }

  public Value list(Object... items) {
    return guarded(() -> mom.value(items));
  }

  public Value record(String labels, Object... fields) {
    return guarded(() -> mom.value(named(labels, fields)));
  }

  public Value table(String labels, Object... columns) {
    return guarded(() -> mom.table(named(labels, columns)));
  }

  public Value function(String name, Callback code) {
    return mom.function(name, all -> code.call(all.stream().map(Bridge::unwrapped).toArray()));
  }

  public Value vector(double[] entries) {
    return guarded(() -> mom.value(entries));
  }

  /** A copy of Python's memory: a matrix, or a vector if there are -1 rows. */
  public Value copyIn(ByteBuffer memory, int rows, int columns) {
    DoubleBuffer entries = doubles(memory);
    return guarded(() -> rows < 0 ? mom.value(entries) : mom.matrix(rows, columns, entries));
  }

  /** Copies a vector or a matrix into Python's memory. */
  public void copyOut(Value value, ByteBuffer memory) {
    doubles(memory).put(guarded(value::asBuffer));
  }

  private static DoubleBuffer doubles(ByteBuffer memory) {
    return memory.order(ByteOrder.nativeOrder()).asDoubleBuffer();
  }

  public String stub(Value function) {
    return Stubs.definition("function", function.declaration());
  }

  public String doc(Value function) {
    return Stubs.doc(function.declaration());
  }
}
