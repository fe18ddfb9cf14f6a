package dev.mom.engine.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to make a value again from other values. Two values are equal if their recipes are, and a
 * value is stored as its recipe.
 */
public record Recipe(Form form, List<Object> parts) {
  /**
   * The ways to make a value, each with its parts. Stored data holds the tags, so none may change.
   */
  public enum Form {
    /** The items. */
    LIST('L'),
    /** Each field's name and value. */
    RECORD('R'),
    /** A record of the columns, and the names of those that are marked as categories. */
    TABLE('T'),
    /** The numbers of rows and columns, and the entries row after row. */
    MATRIX('M'),
    /** The number of columns, the row starts, the column indices and the entries. */
    SPARSE_MATRIX('P'),
    /**
     * A record of columns, how many of the last ones are row labels, the words that stand for a
     * missing value, and for each column the words that are unreadable numbers.
     */
    CSV_TABLE('V'),
    /** A record of the raw data and its preparation. */
    DATASET('D'),
    /** A name of the library. */
    LIBRARY('B'),
    /** The source, and a record of the values that it uses from outside. */
    FUNCTION('F'),
    /** The host's code, which the host itself compares and stores. */
    HOST_FUNCTION('H'),
    /** A function, a list of positional arguments and a record of named ones. */
    CALL('C'),
    /** An object, and the name of one of its fields. */
    FIELD('.'),
    /** Two noises, or two classes of functions. */
    SUM('+'),
    /** The function that defines it, and whether that is a block of equations. */
    METHOD('E'),
    /** A method, and another name for it. */
    RENAMED_METHOD('N'),
    /** The function that defines it. */
    DECLARED_TUNING('U'),
    /** A declared tuning, and a record of the arguments that it has been given so far. */
    PARTIAL_TUNING('A'),
    /** The function that holds its equations. */
    NOISE_BLOCK('W'),
    /** A record of f, start and the other parts. */
    PROBLEM_BLOCK('O'),
    /** The name of its type, and a record of all its fields. */
    RESULT('S'),
    /** The name of its type, and the parts of the call that computes any further field. */
    RESULT_OF_CALL('Q');

    public final byte tag;

    Form(char tag) {
      this.tag = (byte) tag;
    }
  }

  public static Recipe of(Form form, Object... parts) {
    return new Recipe(form, List.of(parts));
  }

  /** The call of a function, with arguments as {@link FunctionValue#invoke} takes them. */
  public static Recipe call(FunctionValue function, @Nullable Object[] arguments) {
    List<Object> positional = new ArrayList<>();
    Map<String, Object> named = new LinkedHashMap<>();
    List<String> names = function.signature().names();
    for (int i = 0; i < names.size(); i++) {
      Object argument = arguments[i];
      if (argument instanceof Object[] rest) {
        positional.addAll(named.values());
        named.clear();
        positional.addAll(Arrays.asList(rest));
      } else if (argument != null) {
        named.put(names.get(i), argument);
      }
    }
    return of(Form.CALL, function, list(positional), RecordValue.of(named));
  }

  /** A list of exactly these items, which never turns into a matrix or a table. */
  public static ListValue list(List<?> items) {
    return new ListValue(items.toArray(), items.size());
  }

  /** A part, as the class that this recipe's form gives it. */
  public <T> T part(int position, Class<T> type) {
    return type.cast(parts.get(position));
  }
}
