package dev.mom.engine.value;

import dev.mom.engine.message.Wording;
import dev.mom.graph.Node;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Makes and describes values. A value is immutable, and is a {@link Double}, {@link Boolean},
 * {@link String}, {@link None}, {@link Items}, {@link RecordValue}, {@link FunctionValue}, {@link
 * ObjectValue}, {@link TuningValue} or {@link NoiseValue}. While a block is traced, it may also be
 * a {@link Node}: a number or vector that is known only during a run.
 */
public final class Values {
  /** The most items in one list, a little under the JVM's largest array. */
  public static final int MAX_SIZE = 2_000_000_000;

  /** About what a small value and the reference to it take. */
  public static final long ITEM_BYTES = 32;

  /** How messages describe a traced value. */
  public static final String TRACED = "known only during a run";

  /** {@link #brief} only describes a longer string or vector, so that a message fits on a line. */
  private static final int LONGEST_BRIEF_TEXT = 40;

  private static final int LONGEST_BRIEF_VECTOR = 4;

  private Values() {}

  /** The size as an int. Refuses one above {@link #MAX_SIZE}. */
  public static int size(long size) {
    if (size > MAX_SIZE) {
      throw new Refusal(size + " entries are too many", "a list holds at most " + MAX_SIZE);
    }
    return (int) size;
  }

  /** An array of zeros, reserved with the budget. */
  public static double[] numbers(long count, Budget budget) {
    budget.reserve(Double.BYTES * Math.min(count, Long.MAX_VALUE / 64) + ITEM_BYTES);
    return new double[size(count)];
  }

  /** Reserves memory for a string of this length. Refuses one that the JVM cannot hold. */
  public static void reserveText(long length, Budget budget) {
    checkTextLength(length);
    budget.reserve(Character.BYTES * length + ITEM_BYTES);
  }

  public static void checkTextLength(long length) {
    if (length > MAX_SIZE / 2) {
      throw new Refusal("a string holds at most " + MAX_SIZE / 2 + " characters");
    }
  }

  /**
   * The value for a Java object: any number, null or an empty optional for none, a {@code double[]}
   * (taken over), a matrix, a list, a map with string keys, or what is a value already.
   */
  public static Object of(@Nullable Object java, Budget budget) {
    // The commonest values come first, as a failed test for an interface is slow.
    if (java instanceof Double
        || java instanceof Boolean
        || java instanceof ObjectValue<?>
        || java instanceof Items) {
      return java;
    } else if (java == null) {
      return None.NONE;
    } else if (java instanceof Number number) {
      return number.doubleValue();
    } else if (java instanceof double[] entries) {
      return new Vector(entries);
    } else if (java instanceof Matrix matrix) {
      return new MatrixValue(matrix);
    } else if (java instanceof OptionalDouble number) {
      return number.isPresent() ? (Object) number.getAsDouble() : None.NONE;
    } else if (java instanceof Optional<?> optional) {
      return of(optional.orElse(null), budget);
    } else if (java instanceof List<?> list) {
      List<Object> items = new ArrayList<>();
      list.forEach(item -> items.add(of(item, budget)));
      return list(items, budget);
    } else if (java instanceof Map<?, ?> map) {
      Map<String, Object> fields = new LinkedHashMap<>();
      map.forEach((name, value) -> fields.put((String) name, of(value, budget)));
      return RecordValue.of(fields);
    }
    return java;
  }

  /**
   * The list of these values. It is a traced vector if they are numbers and any is traced, and
   * otherwise what {@link #items} gives.
   */
  public static Object list(List<?> values, Budget budget) {
    boolean traced = false;
    for (Object value : values) {
      if (value instanceof Node node && node.isScalar()) {
        traced = true;
      } else if (!(value instanceof Double)) {
        return items(values, budget);
      }
    }
    return traced ? Node.concat(values.stream().map(Values::node).toList()) : items(values, budget);
  }

  /** A vector of numbers, a matrix of equal rows, a table of like records, or else a plain list. */
  public static Items items(List<?> values, Budget budget) {
    int size = values.size();
    if (size == 0) {
      return Vector.EMPTY;
    }
    Object first = values.get(0);
    boolean alike = true;
    for (int i = 0; i < size && alike; i++) {
      alike = sameShape(first, values.get(i));
    }
    if (!alike) {
      budget.reserve(ITEM_BYTES * size);
      return new ListValue(values.toArray(), size);
    }
    if (first instanceof RecordValue record) {
      return table(record.fieldNames(), values, budget);
    }
    if (first instanceof Vector row) {
      double[] entries = numbers((long) size * row.size(), budget);
      for (int i = 0; i < size; i++) {
        System.arraycopy(((Vector) values.get(i)).array(), 0, entries, i * row.size(), row.size());
      }
      return MatrixValue.dense(size, row.size(), entries);
    }
    double[] entries = numbers(size, budget);
    for (int i = 0; i < size; i++) {
      entries[i] = (Double) values.get(i);
    }
    return new Vector(entries);
  }

  private static boolean sameShape(Object first, Object other) {
    if (first instanceof Vector row) {
      return row.size() > 0 && other instanceof Vector next && next.size() == row.size();
    }
    if (first instanceof RecordValue row) {
      return !row.fieldNames().isEmpty()
          && other instanceof RecordValue next
          && next.hasFields(row.fieldNames());
    }
    return first instanceof Double && other instanceof Double;
  }

  private static Table table(List<String> names, List<?> rows, Budget budget) {
    List<Items> columns = new ArrayList<>();
    Object[] cells = new Object[rows.size()];
    for (int column = 0; column < names.size(); column++) {
      for (int row = 0; row < cells.length; row++) {
        cells[row] = ((RecordValue) rows.get(row)).cell(names, column);
      }
      columns.add(items(Arrays.asList(cells), budget));
    }
    return new Table(names, columns);
  }

  /** A list or traced vector with one more item. Appending again and again takes linear time. */
  public static Object append(Object list, Object item, Budget budget) {
    boolean number = item instanceof Double || (item instanceof Node node && node.isScalar());
    if (number && (list instanceof Node || (list instanceof Vector && item instanceof Node))) {
      Node front = node(list);
      return front.size() == 0
          ? list(List.of(item), budget)
          : Node.concat(List.of(front, node(item)));
    }
    return appendItem(asItems(list, budget), item, budget);
  }

  /** One vector after another, in the first one's spare room if it has any. */
  public static Vector appendAll(Vector front, Vector back, Budget budget) {
    return front.followedBy(back.array(), budget);
  }

  static Items appendItem(Items list, Object item, Budget budget) {
    if (list instanceof Vector vector && item instanceof Double number) {
      return vector.followedBy(new double[] {number}, budget);
    } else if (list instanceof ListValue plain) {
      return plain.followedBy(item, budget);
    } else if (list instanceof MatrixValue matrix
        && item instanceof Vector row
        && row.size() == matrix.columns()) {
      return matrix.followedBy(row, budget);
    } else if (list instanceof Table table
        && item instanceof RecordValue row
        && row.hasFields(table.fieldNames())) {
      return table.followedBy(row, budget);
    }
    budget.reserve(ITEM_BYTES * list.size());
    List<Object> all = new ArrayList<>(list.asList());
    all.add(item);
    return items(all, budget);
  }

  /** Whether this is a list or a traced vector, and so suits {@link #asItems}. */
  public static boolean isList(Object value) {
    return value instanceof Items || (value instanceof Node node && !node.isScalar());
  }

  /** A list as it is, or a traced vector's entries one by one. Refuses anything else. */
  public static Items asItems(Object value, Budget budget) {
    if (value instanceof Items items) {
      return items;
    }
    if (!(value instanceof Node vector) || vector.isScalar()) {
      throw new Refusal("expected a list, but got " + describe(value));
    }
    budget.reserve(4 * ITEM_BYTES * vector.shape().rows());
    Object[] entries = new Object[vector.shape().rows()];
    Arrays.setAll(entries, vector::item);
    return new ListValue(entries, entries.length);
  }

  /** A number, truth value or vector as a node of the graph. Refuses anything else. */
  public static Node node(Object value) {
    if (value instanceof Node node) {
      return node;
    } else if (value instanceof Double number) {
      return Node.constant(number);
    } else if (value instanceof Boolean truth) {
      return truth ? Node.ONE : Node.ZERO;
    } else if (value instanceof Vector vector) {
      return Node.data(vector.array());
    }
    ListValue.refuseBadCell(value);
    throw new Refusal("expected a number or a vector, but got " + describe(value));
  }

  /** What kind of value this is, with its article, as in "a string". */
  public static String describe(Object value) {
    if (value instanceof Node node) {
      return (node.isScalar() || node.shape().isMatrix() ? node.shape().toString() : "a vector")
          + " that is "
          + TRACED;
    } else if (value instanceof Double) {
      return "a number";
    } else if (value instanceof Boolean) {
      return "a boolean";
    } else if (value instanceof String) {
      return "a string";
    } else if (value instanceof Vector vector) {
      return vector.size() == 0 ? "an empty list" : "a vector of length " + vector.size();
    } else if (value instanceof MatrixValue matrix) {
      return "a " + matrix.size() + " x " + matrix.columns() + " matrix";
    } else if (value instanceof Table) {
      return "a table";
    } else if (value instanceof ListValue) {
      return "a list";
    } else if (value instanceof RecordValue) {
      return "a record";
    } else if (value instanceof FunctionValue function) {
      return "a " + function.category();
    } else if (value instanceof TuningValue) {
      return "a tuning";
    } else if (value instanceof NoiseValue) {
      return "a noise";
    } else if (value instanceof ObjectValue<?> object) {
      String type = object.type().name();
      return ("aeiou".indexOf(type.charAt(0)) < 0 ? "a " : "an ") + type;
    }
    return "none";
  }

  /** A value in a few characters, for a name or a message. */
  public static String brief(Object value) {
    if (value instanceof Double number) {
      return Wording.number(number);
    } else if (value instanceof Boolean) {
      return value.toString();
    } else if (value instanceof String text && text.length() <= LONGEST_BRIEF_TEXT) {
      return '"' + text + '"';
    } else if (value instanceof FunctionValue function) {
      return function.name();
    } else if (value instanceof TuningValue tuning) {
      return tuning.name();
    } else if (value instanceof Vector vector && vector.size() <= LONGEST_BRIEF_VECTOR) {
      return vector.asList().stream().map(Values::brief).toList().toString();
    }
    return describe(value);
  }

  /**
   * Whether two values are the same: data item by item and field by field, where NaN equals
   * nothing, and any other value by its {@link Recipe}.
   */
  public static boolean equal(Object a, Object b, Context context) {
    return new Equality(a, context).holds(a, b);
  }

  /** A hash code that equal values share. */
  public static int hash(Object value, Context context) {
    return Equality.hash(value, 0, context);
  }
}
