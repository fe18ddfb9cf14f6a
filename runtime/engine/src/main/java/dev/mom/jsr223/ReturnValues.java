package dev.mom.jsr223;

import dev.mom.Value;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts a script's result to the type that a method of a Java interface returns. */
final class ReturnValues {
  private static final Map<Class<?>, Function<Value, Object>> DIRECT =
      Map.of(
          Double.class,
          Value::asDouble,
          Float.class,
          value -> (float) value.asDouble(),
          Long.class,
          Value::asLong,
          Integer.class,
          value -> Math.toIntExact(value.asLong()),
          Short.class,
          value -> BigDecimal.valueOf(value.asLong()).shortValueExact(),
          Byte.class,
          value -> BigDecimal.valueOf(value.asLong()).byteValueExact(),
          Boolean.class,
          Value::asBoolean,
          String.class,
          Value::asString);

  private ReturnValues() {}

  /** A result of the wrong kind throws a {@code MomException} that names both kinds. */
  static @Nullable Object convert(Value result, Type type) {
    Class<?> raw = erasure(type);
    if (raw == Value.class) {
      return result;
    } else if (raw == void.class || (result.isNone() && !raw.isPrimitive())) {
      return null;
    }
    Function<Value, Object> direct = DIRECT.get(MethodType.methodType(raw).wrap().returnType());
    if (direct != null) {
      return direct.apply(result);
    } else if (raw == double[].class) {
      return result.asVector();
    } else if (raw.isArray()) {
      Type itemType =
          type instanceof GenericArrayType generic
              ? generic.getGenericComponentType()
              : raw.getComponentType();
      Object array = Array.newInstance(raw.getComponentType(), result.size());
      for (int i = 0; i < result.size(); i++) {
        Array.set(array, i, convert(result.get(i), itemType));
      }
      return array;
    } else if (Iterable.class.isAssignableFrom(raw)) {
      List<@Nullable Object> items = new ArrayList<>();
      for (int i = 0; i < result.size(); i++) {
        items.add(convert(result.get(i), typeArgument(type, 0)));
      }
      return raw.isInstance(items) ? items : new LinkedHashSet<>(items);
    } else if (Map.class.isAssignableFrom(raw)) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      result
          .summary()
          .asRecord()
          .forEach((name, field) -> fields.put(name, convert(field, typeArgument(type, 1))));
      return fields;
    }
    return result.toJava();
  }

  private static Type typeArgument(Type type, int index) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }

  private static Class<?> erasure(Type type) {
    if (type instanceof ParameterizedType generic) {
      return erasure(generic.getRawType());
    } else if (type instanceof GenericArrayType array) {
      return erasure(array.getGenericComponentType()).arrayType();
    } else if (type instanceof WildcardType wildcard) {
      return erasure(wildcard.getUpperBounds()[0]);
    } else if (type instanceof TypeVariable<?> variable) {
      return erasure(variable.getBounds()[0]);
    }
    return (Class<?>) type;
  }
}
