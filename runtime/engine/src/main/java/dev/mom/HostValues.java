package dev.mom;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Refusal;
import java.lang.reflect.Array;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Converts the host's Java objects to Mom's values. */
final class HostValues {
  private static final Class<?> SHUFFLED_MAP = Map.of("a", 0, "b", 0).getClass();

  private final Host host;

  HostValues(Host host) {
    this.host = host;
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
    } else if (java instanceof Double || java instanceof Boolean || java instanceof String) {
      return java;
    }
    return converted(name, java, context);
  }

  private Object converted(String name, Object java, Context context) {
    if (java instanceof Number number) {
      return number.doubleValue();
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
      return widened(java, context);
    } else if (java instanceof boolean[] flags) {
      Object[] items = new Object[flags.length];
      Arrays.setAll(items, i -> flags[i]);
      return toMom(name, items, context);
    } else if (java instanceof List<?> list) {
      List<Object> items = new ArrayList<>(list.size());
      for (Object item : list) {
        items.add(toMom(name, item, context));
      }
      return Values.items(items, context);
    } else if (java instanceof Map<?, ?> map) {
      Map<String, Object> fields = new LinkedHashMap<>();
      inStableOrder(map)
          .forEach((key, item) -> fields.put(fieldName(key), toMom(fieldName(key), item, context)));
      return RecordValue.of(fields);
    }
    return new ForeignFunction(
        host, java instanceof ForeignFunction.Callback callback ? callback : callback(name, java));
  }

  /** An array of other numbers than doubles. Reflection reads one ten times slower than a loop. */
  private static Vector widened(Object array, Context context) {
    double[] entries = Values.numbers(Array.getLength(array), context);
    if (array instanceof float[] floats) {
      Arrays.setAll(entries, i -> floats[i]);
    } else if (array instanceof int[] ints) {
      Arrays.setAll(entries, i -> ints[i]);
    } else if (array instanceof long[] longs) {
      Arrays.setAll(entries, i -> (double) longs[i]);
    } else {
      Arrays.setAll(entries, i -> Array.getDouble(array, i));
    }
    return new Vector(entries);
  }

  Object matrix(int rows, int columns, DoubleBuffer entries, Context context) {
    Vector all = (Vector) toMom("matrix", entries, context);
    return all.size() > 0
        ? MatrixValue.dense(rows, columns, all.array())
        : Values.items(Collections.nCopies(rows, all), context);
  }

  Object sparse(
      int columns, int[] rowStarts, int[] columnIndices, double[] entries, Context context) {
    context.reserve(
        (long) Integer.BYTES * rowStarts.length
            + (long) (Integer.BYTES + Double.BYTES) * entries.length);
    SparseMatrix matrix =
        new SparseMatrix(columns, rowStarts.clone(), columnIndices.clone(), entries.clone());
    if (!isWellFormed(matrix)) {
      throw new IllegalArgumentException(
          "the row starts must rise from 0 to the number of entries, and each row's column indices"
              + " must rise and be below the number of columns");
    }
    return matrix.rows() > 0 && columns > 0
        ? new MatrixValue(matrix)
        : matrix(matrix.rows(), columns, DoubleBuffer.allocate(0), context);
  }

  private static boolean isWellFormed(SparseMatrix matrix) {
    int[] starts = matrix.rowStarts();
    int[] indices = matrix.columnIndices();
    if (matrix.columns() < 0
        || starts.length == 0
        || starts[0] != 0
        || starts[matrix.rows()] != indices.length
        || matrix.entries().length != indices.length) {
      return false;
    }
    for (int row = 0; row < matrix.rows(); row++) {
      if (starts[row + 1] < starts[row] || starts[row + 1] > indices.length) {
        return false;
      }
      int previous = -1;
      for (int at = starts[row]; at < starts[row + 1]; at++) {
        if (indices[at] <= previous || indices[at] >= matrix.columns()) {
          return false;
        }
        previous = indices[at];
      }
    }
    return true;
  }

  /** {@code Map.of} orders its keys anew in each process, and results can depend on their order. */
  private static <K, V> Map<K, V> inStableOrder(Map<K, V> map) {
    if (map.getClass() != SHUFFLED_MAP) {
      return map;
    }
    Map<K, V> sorted = new TreeMap<>(Comparator.comparing(HostValues::fieldName));
    sorted.putAll(map);
    return sorted;
  }

  Table table(Map<String, ?> given, Context context) {
    Map<String, ?> columns = inStableOrder(given);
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
  private static ForeignFunction.Callback callback(String name, Object java) {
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
    return new ForeignFunction.Callback(
        new Signature(name, List.of(Parameter.required("x"))), code);
  }
}
