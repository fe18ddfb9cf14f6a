package dev.mom.polyglot;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import dev.mom.Declaration;
import dev.mom.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns other languages' values into what the engine takes. All but functions are copied. */
final class ForeignValues {
  private static final InteropLibrary INTEROP = InteropLibrary.getUncached();

  /** Deeper than real data nests. It stops the copying of a value that contains itself. */
  private static final int MAX_DEPTH = 100;

  /** A sparse array can claim any length at no cost. */
  private static final long MAX_LENGTH = Runtime.getRuntime().maxMemory() / (4 * Double.BYTES);

  private final MomContext context;
  private int depth;

  ForeignValues(MomContext context) {
    this.context = context;
  }

  /** Calls a function. A last argument that is the caller's own object holds the named ones. */
  @SuppressWarnings("unchecked") // All maps are made here.
  Value call(MomValue function, Object[] arguments) {
    List<@Nullable Object> positional = new ArrayList<>();
    for (Object argument : arguments) {
      positional.add(toJava("the host's function", argument));
    }
    int last = arguments.length - 1;
    if (last >= 0
        && positional.get(last) instanceof Map<?, ?> named
        && !isRecord(named, last, function.declaration())) {
      return function.value.callNamed(positional.subList(0, last), (Map<String, ?>) named);
    }
    return function.value.callNamed(positional, Map.of());
  }

  /** Whether the object names no parameter, and the function wants a value in its place. */
  private static boolean isRecord(Map<?, ?> object, int position, Declaration function) {
    List<Declaration.Parameter> parameters = function.parameters();
    boolean wanted =
        (parameters.size() == 1 && parameters.get(0).repeats())
            || (position < parameters.size() && parameters.get(position).required());
    return wanted
        && function.category().equals("function")
        && parameters.stream().noneMatch(parameter -> object.containsKey(parameter.name()));
  }

  /**
   * One value.
   *
   * @param name what to call it, if it is a function
   */
  @Nullable Object toJava(String name, Object foreign) {
    if (++depth > MAX_DEPTH) {
      throw new MomError("a value is nested too deeply, or contains itself");
    }
    try {
      return convert(name, foreign);
    } catch (InteropException e) {
      throw refusal(foreign);
    } finally {
      depth--;
    }
  }

  private @Nullable Object convert(String name, Object foreign) throws InteropException {
    if (foreign instanceof MomValue own) {
      return own.value;
    } else if (foreign instanceof Double
        || foreign instanceof Integer
        || foreign instanceof Boolean) {
      return foreign;
    } else if (INTEROP.isNumber(foreign)) {
      return INTEROP.fitsInLong(foreign) && !INTEROP.fitsInDouble(foreign)
          ? (double) INTEROP.asLong(foreign)
          : INTEROP.asDouble(foreign);
    } else if (INTEROP.isNull(foreign)) {
      return null;
    } else if (INTEROP.isBoolean(foreign)) {
      return INTEROP.asBoolean(foreign);
    } else if (INTEROP.isString(foreign)) {
      return INTEROP.asString(foreign);
    } else if (INTEROP.isExecutable(foreign)) {
      return context.mom.function(name, arguments -> callBack(name, foreign, arguments));
    } else if (INTEROP.hasArrayElements(foreign)) {
      return list(name, foreign);
    } else if (INTEROP.hasHashEntries(foreign)) {
      return entries(foreign);
    } else if (isPlainObject(foreign)) {
      return members(foreign);
    } else if (context.env.isHostObject(foreign)) {
      Object java = context.env.asHostObject(foreign);
      if (depth == 1 && isData(java, 0) && isCalledByJava()) {
        return java;
      } else if (isContainer(java)) {
        throw new MomError(
            "Mom cannot take this Java array, list or map, as the context keeps it closed; see"
                + " `allowArrayAccess`, `allowListAccess` and `allowMapAccess` of `HostAccess`");
      }
    }
    throw refusal(foreign);
  }

  /**
   * Whether no language's code is running, so that the Java host itself is giving the value. Other
   * languages must not use Mom to read what the context's {@code HostAccess} hides from them.
   */
  private static boolean isCalledByJava() {
    return Truffle.getRuntime()
            .iterateFrames(
                frame -> ((RootCallTarget) frame.getCallTarget()).getRootNode().getLanguageInfo())
        == null;
  }

  private static boolean isContainer(@Nullable Object java) {
    return java instanceof List
        || java instanceof Map
        || (java != null && java.getClass().isArray());
  }

  /** Whether a Java object holds only numbers, booleans and strings, and so no code to call. */
  private static boolean isData(@Nullable Object java, int level) {
    if (level > MAX_DEPTH) {
      return false;
    } else if (java instanceof Object[] items) {
      return isData(Arrays.asList(items), level);
    } else if (java instanceof List<?> items) {
      return items.stream().allMatch(item -> isData(item, level + 1));
    } else if (java instanceof Map<?, ?> fields) {
      return fields.values().stream().allMatch(field -> isData(field, level + 1));
    }
    return java == null
        || java instanceof Number
        || java instanceof Boolean
        || java instanceof String
        || java.getClass().isArray();
  }

  /** A Java object's members would lead a script to the host's classes. */
  private boolean isPlainObject(Object foreign) {
    return INTEROP.hasMembers(foreign)
        && !context.env.isHostObject(foreign)
        && !INTEROP.hasIterator(foreign)
        && !INTEROP.isDate(foreign);
  }

  private Object list(String name, Object array) throws InteropException {
    if (context.env.isHostObject(array)
        && context.env.asHostObject(array) instanceof double[] numbers) {
      return numbers;
    }
    long size = INTEROP.getArraySize(array);
    if (size > Math.min(MAX_LENGTH, Integer.MAX_VALUE / 2)) {
      throw new MomError("an array of " + size + " items is too long");
    }
    double[] numbers = new double[(int) size];
    // The general library would find this one anew for each item.
    InteropLibrary reader = InteropLibrary.getUncached(array);
    for (int i = 0; i < size; i++) {
      Object item = reader.readArrayElement(array, i);
      if (item instanceof Double number) {
        numbers[i] = number;
      } else if (item instanceof Integer number) {
        numbers[i] = number;
      } else if (INTEROP.fitsInDouble(item)) {
        numbers[i] = INTEROP.asDouble(item);
      } else {
        return items(name, array, size);
      }
    }
    return numbers;
  }

  private Object items(String name, Object array, long size) throws InteropException {
    List<@Nullable Object> items = new ArrayList<>();
    for (long i = 0; i < size; i++) {
      items.add(toJava(name, INTEROP.readArrayElement(array, i)));
    }
    return items;
  }

  private Object entries(Object map) throws InteropException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    Object keys = INTEROP.getHashKeysIterator(map);
    while (INTEROP.hasIteratorNextElement(keys)) {
      Object key = INTEROP.getIteratorNextElement(keys);
      String name = INTEROP.asString(key);
      fields.put(name, toJava(name, INTEROP.readHashValue(map, key)));
    }
    return fields;
  }

  private Object members(Object object) throws InteropException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    Object keys = INTEROP.getMembers(object);
    for (long i = 0; i < INTEROP.getArraySize(keys); i++) {
      String name = INTEROP.asString(INTEROP.readArrayElement(keys, i));
      fields.put(name, toJava(name, INTEROP.readMember(object, name)));
    }
    return fields;
  }

  private @Nullable Object callBack(String name, Object function, List<Value> values) {
    Object[] arguments = new Object[values.size()];
    Arrays.setAll(arguments, i -> MomValue.of(values.get(i), context));
    try {
      return new ForeignValues(context).toJava(name, INTEROP.execute(function, arguments));
    } catch (InteropException e) {
      throw new MomError(name + " does not take these arguments: " + e.getMessage());
    }
  }

  private static MomError refusal(Object foreign) {
    return new MomError(
        "Mom cannot take "
            + INTEROP.toDisplayString(foreign, false)
            + "; it takes numbers, booleans, strings, arrays, maps, plain objects and functions");
  }
}
