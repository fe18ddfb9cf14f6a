package dev.mom.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.Mom;
import dev.mom.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a request. Its vectors are views of the message, so copy them before the reply overwrites
 * it.
 */
final class RequestReader {
  final Mom mom;
  final byte operation;
  final String text;
  private final ByteBuffer bytes;
  private final Handles handles;

  /** Reads the operation, after releasing the dropped handles that are listed before it. */
  RequestReader(ByteBuffer bytes, Handles handles, Mom mom) {
    this.bytes = bytes;
    this.handles = handles;
    this.mom = mom;
    byte tag = bytes.get();
    for (; Tags.isHandle(tag); tag = bytes.get()) {
      handles.remove((long) bytes.getDouble());
    }
    operation = tag;
    text = text((int) bytes.getDouble());
  }

  static DoubleBuffer doubles(ByteBuffer memory) {
    return memory.order(ByteOrder.nativeOrder()).asDoubleBuffer();
  }

  /** The next operand, as {@link Mom#value} takes it, or else what its handle stands for. */
  @Nullable Object next() {
    byte tag = bytes.get();
    double number = bytes.getDouble();
    if (tag == Tags.NUMBER) {
      return number;
    }
    return Tags.isHandle(tag) ? handles.get((long) number) : other(tag, (int) number);
  }

  <T> T next(Class<T> type) {
    return type.cast(Objects.requireNonNull(next()));
  }

  <T> List<T> nextList(Class<T> type) {
    List<?> items = next(List.class);
    return items.stream().map(type::cast).toList();
  }

  /** The next operand, under the current limits and not those it was created under. */
  Value value() {
    return mom.value(next());
  }

  /** The operands up to the first that has a name. */
  List<@Nullable Object> positional() {
    List<@Nullable Object> operands = new ArrayList<>(4);
    while (bytes.hasRemaining() && bytes.get(bytes.position()) != Tags.LABEL) {
      operands.add(next());
    }
    return operands;
  }

  /** All further operands, by their names. */
  Map<String, ?> named() {
    return bytes.hasRemaining() ? fields(Integer.MAX_VALUE) : Map.of();
  }

  private @Nullable Object other(byte tag, int count) {
    return switch (tag) {
      case Tags.NONE -> null;
      case Tags.BOOLEAN -> count != 0;
      case Tags.TEXT, Tags.LABEL -> text(count);
      case Tags.VECTOR -> vector(count);
      case Tags.LONG_VECTOR -> doubles(next(ByteBuffer.class));
      case Tags.MATRIX ->
          mom.matrix(count, next(Double.class).intValue(), next(DoubleBuffer.class));
      case Tags.SPARSE_MATRIX -> mom.sparseMatrix(count, nextIndices(), nextIndices(), nextArray());
      case Tags.LIST -> list(count);
      case Tags.RECORD -> fields(count);
      case Tags.COLUMNS -> mom.table(fields(count), nextList(String.class));
      default -> throw new IllegalArgumentException("no value has the tag " + (char) tag);
    };
  }

  private double[] nextArray() {
    DoubleBuffer vector = next(DoubleBuffer.class);
    double[] entries = new double[vector.remaining()];
    vector.get(entries);
    return entries;
  }

  private int[] nextIndices() {
    return Arrays.stream(nextArray()).mapToInt(index -> (int) index).toArray();
  }

  private String text(int length) {
    if (length == 0) {
      return "";
    }
    byte[] encoded = new byte[length];
    bytes.get(encoded);
    return new String(encoded, UTF_8);
  }

  private DoubleBuffer vector(int length) {
    int start = bytes.position();
    bytes.position(start + length * Double.BYTES);
    return doubles(bytes.slice(start, length * Double.BYTES));
  }

  private List<@Nullable Object> list(int length) {
    List<@Nullable Object> items = new ArrayList<>(length);
    while (items.size() < length) {
      items.add(next());
    }
    return items;
  }

  private Map<String, @Nullable Object> fields(int most) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    while (fields.size() < most && bytes.hasRemaining()) {
      String name = next(String.class);
      if (fields.containsKey(name)) {
        throw new IllegalArgumentException("the name `" + name + "` is there twice");
      }
      fields.put(name, next());
    }
    return fields;
  }
}
