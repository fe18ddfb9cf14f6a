package dev.mom;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.fault.Faults;
import dev.mom.engine.interpreter.Run;
import dev.mom.engine.sandbox.DataCache;
import dev.mom.engine.sandbox.Limits;
import dev.mom.engine.sandbox.Session;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.lang.reflect.Array;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The border between a host and the engine: values, callbacks and faults all cross here. */
final class Host {
  /** A host's function that is not yet a value. */
  record Callback(Signature signature, HostFunction code) {}

  final Mom mom;
  volatile Consumer<Value> printer;
  volatile Progress progress;
  volatile boolean cancelled;
  volatile Limits limits;

  Host(Mom mom) {
    this.mom = mom;
    this.printer = mom.printer;
    this.progress = mom.progress;
    this.limits = mom.limits;
  }

  static MomException error(String message) {
    return MomException.of(List.of(new Fault(null, message)));
  }

  Value value(Function<Run, Object> work) {
    return new Value(enter(work), this);
  }

  /** Does some work under fresh limits. */
  <T> T enter(Function<Run, T> work) {

    Listener listener = new Listener();
    try {
      return work.apply(new Run(new Session(limits, mom.files, listener)));
    } catch (Faults faults) {
      listener.rethrow();
      throw MomException.of(faults.all());
    } catch (Fault | Refusal | Stopped | StackOverflowError | OutOfMemoryError failure) {
      listener.rethrow();
      throw MomException.of(List.of(Fault.of(null, failure)));
    }
  }

  private final class Listener implements Session.Listener {
    private final long cancellations = mom.cancellations.get();
    private final Thread caller = Thread.currentThread();

    /** What the host's condition threw. It is thrown on once the run has stopped. */
    private volatile @Nullable Throwable thrown;

    /**
     * Makes every thread stop, though a thread that waits for the others hides its interruption
     * meanwhile.
     */
    private volatile boolean seen;

    @Override
    public boolean isCancelled() {
      if (cancelled
          || seen
          || mom.cancellations.get() != cancellations
          || caller.isInterrupted()
          || askHost()) {
        seen = true;
        return true;
      }
      return false;
    }

    private boolean askHost() {
      try {
        return mom.cancelWhen.getAsBoolean();
      } catch (RuntimeException | Error e) {
        thrown = e;
        return true;
      }
    }

    void rethrow() {
      if (thrown instanceof RuntimeException e) {
        throw e;
      } else if (thrown instanceof Error e) {
        throw e;
      }
    }

    @Override
    public @Nullable DataCache data() {
      return mom.data;
    }

    @Override
    public void print(Object value) {
      printer.accept(new Value(value, Host.this));
    }

    @Override
    public void madeFigure(Object figure) {
      mom.gallery.accept(new Value(figure, Host.this));
    }

    @Override
    public synchronized void progress(String task, double fraction) {
      progress.report(task, fraction);
    }
  }

  /**
   * The value for a host's object.
   *
   * @param name what to call it, if it is a function
   */
  Object toMom(String name, @Nullable Object java, Context context) {
    if (java == null) {
      return None.NONE;
    } else if (java instanceof Value value) {
      return value.content;
    } else if (java instanceof Number || java instanceof Boolean) {
      return Values.of(java, context);
    } else if (java instanceof CharSequence || java instanceof Character) {
      return java.toString();
    } else if (java instanceof double[] entries) {
      return toMom(name, DoubleBuffer.wrap(entries), context);
    } else if (java instanceof DoubleBuffer buffer) {
      double[] entries = Values.numbers(buffer.remaining(), context);
      buffer.get(buffer.position(), entries);
      return new Vector(entries);
    } else if (java instanceof double[][] rows) {
      // Making a matrix copies the rows.
      Object stacked = Values.items(Arrays.stream(rows).map(Vector::new).toList(), context);
      return stacked instanceof MatrixValue ? stacked : toMom(name, Arrays.asList(rows), context);
    } else if (java instanceof Object[] items) {
      return toMom(name, Arrays.asList(items), context);
    } else if (java.getClass().isArray() && !(java instanceof boolean[])) {
      double[] entries = Values.numbers(Array.getLength(java), context);
      Arrays.setAll(entries, i -> Array.getDouble(java, i));
      return new Vector(entries);
    } else if (java instanceof boolean[] flags) {
      Object[] items = new Object[flags.length];
      Arrays.setAll(items, i -> flags[i]);
      return toMom(name, items, context);
    } else if (java instanceof List<?> list) {
      List<Object> items = new ArrayList<>();
      list.forEach(item -> items.add(toMom(name, item, context)));
      return Values.items(items, context);
    } else if (java instanceof Map<?, ?> map) {
      Map<String, Object> fields = new LinkedHashMap<>();
      map.forEach((key, item) -> fields.put(fieldName(key), toMom(fieldName(key), item, context)));
      return RecordValue.of(fields);
    }
    return new Foreign(java instanceof Callback callback ? callback : callback(name, java));
  }

  Object matrix(int rows, int columns, DoubleBuffer entries, Context context) {
    Vector all = (Vector) toMom("matrix", entries, context);
    return all.size() > 0
        ? MatrixValue.dense(rows, columns, all.array())
        : Values.items(Collections.nCopies(rows, all), context);
  }

  Object table(Map<String, ?> columns, Context context) {
    List<Items> lists = new ArrayList<>();
    columns.forEach(
        (name, column) -> {
          Items list = Values.asItems(toMom(name, column, context), context);
          if (!lists.isEmpty() && list.size() != lists.get(0).size()) {
            throw new Refusal("the column `" + name + "` is not as long as those before it");
          }
          lists.add(list);
        });
    return new Table(List.copyOf(columns.keySet()), lists);
  }

  private static String fieldName(@Nullable Object key) {
    if (key instanceof CharSequence) {
      return key.toString();
    }
    throw new Refusal("a record's fields need strings as names, but one is " + key);
  }

  @SuppressWarnings("unchecked") // A wrong type fails in the call, as the host's exception.
  private static Callback callback(String name, Object java) {
    HostFunction code;
    if (java instanceof DoubleUnaryOperator function) {
      code = arguments -> function.applyAsDouble(arguments.get(0).asDouble());
    } else if (java instanceof ToDoubleFunction<?> function) {
      code =
          arguments ->
              ((ToDoubleFunction<@Nullable Object>) function)
                  .applyAsDouble(arguments.get(0).toJava());
    } else if (java instanceof Function<?, ?> function) {
      code =
          arguments -> ((Function<@Nullable Object, ?>) function).apply(arguments.get(0).toJava());
    } else {
      throw new Refusal(
          "a " + java.getClass().getName() + " cannot be given to a script",
          "give numbers, booleans, strings, arrays, lists, maps or functions");
    }
    return new Callback(new Signature(name, List.of(Parameter.required("x"))), code);
  }

  /** A host's function as a value. */
  private final class Foreign extends FunctionValue {
    private final Callback callback;

    Foreign(Callback callback) {
      this.callback = callback;
    }

    @Override
    public Signature signature() {
      return callback.signature();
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
        values.add(new Value(known, Host.this));
      }
      return context.onHostThread(() -> toMom(name(), guarded(values), context));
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
}
