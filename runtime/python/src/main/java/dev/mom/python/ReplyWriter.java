package dev.mom.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a reply into some memory, or into a larger array once that is full. */
final class ReplyWriter {
  /** Longer vectors are copied straight into Python's array, which takes a call of its own. */
  private static final int MAX_INLINE_ENTRIES = 1 << 14;

  /**
   * Deeper lists and records wait for a later request, which bounds the recursion on both sides.
   */
  private static final int MAX_DEPTH = 32;

  /**
   * Lists can share items, so a small value can make a huge reply. Past this size, they wait too.
   */
  private static final int LARGE_REPLY_BYTES = 1 << 22;

  /** In a reply that is already large, only vectors this short are still written inline. */
  private static final int MAX_INLINE_ENTRIES_WHEN_LARGE = 256;

  private final Handles handles;
  private final List<Long> given = new ArrayList<>();
  private ByteBuffer bytes;

  ReplyWriter(ByteBuffer memory, Handles handles) {
    this.bytes = memory;
    this.handles = handles;
  }

  /** What was written, up to its position. */
  ByteBuffer bytes() {
    return bytes;
  }

  /** Takes back what was written, and writes a fault in its place. */
  void fail(List<?> fault) {
    given.forEach(handles::remove);
    bytes.clear();
    token(Tags.FAULT, 0);
    write(fault, 0);
  }

  /** Writes a {@link Value}, or plain data that may hold some. All else gets a handle. */
  void write(@Nullable Object result) {
    bytes.clear();
    write(result, 0);
  }

  private void write(@Nullable Object result, int depth) {
    if (result instanceof Value value) {
      value(value, depth);
    } else if (result == null) {
      token(Tags.NONE, 0);
    } else if (result instanceof Number count) {
      token(Tags.INTEGER, count.doubleValue());
    } else if (result instanceof String text) {
      text(Tags.TEXT, text);
    } else if (result instanceof List<?> items) {
      token(Tags.LIST, items.size());
      items.forEach(item -> write(item, depth + 1));
    } else {
      handle(Tags.PLAIN, result);
    }
  }

  private void value(Value value, int depth) {
    switch (value.type()) {
      case NUMBER -> token(value.isCount() ? Tags.INTEGER : Tags.NUMBER, value.asDouble());
      case OBJECT -> handle(Tags.RESULT, value);
      case PROBLEM -> handle(Tags.PROBLEM, value);
      case TUNING -> handle(Tags.TUNING, value);
      case NOISE -> handle(Tags.NOISE, value);
      case FUNCTION -> handle(Tags.FUNCTION, value);
      case TABLE -> handle(Tags.TABLE, value);
      case NONE -> token(Tags.NONE, 0);
      case BOOLEAN -> token(Tags.BOOLEAN, value.asBoolean() ? 1 : 0);
      case STRING -> text(Tags.TEXT, value.asString());
      case VECTOR -> vector(value.asBuffer());
      case MATRIX -> matrix(value.size(), value.asBuffer());
      case LIST, RECORD -> parts(value, depth);
    }
  }

  private void parts(Value whole, int depth) {
    if (depth > MAX_DEPTH || bytes.position() > LARGE_REPLY_BYTES) {
      token(Tags.DEFERRED, 0);
      handle(Tags.PLAIN, whole);
    } else if (whole.type() == Value.Type.LIST) {
      token(Tags.LIST, whole.size());
      for (int i = 0; i < whole.size(); i++) {
        value(whole.get(i), depth + 1);
      }
    } else {
      Map<String, Value> fields = whole.asRecord();
      token(Tags.RECORD, fields.size());
      fields.forEach(
          (name, field) -> {
            text(Tags.LABEL, name);
            value(field, depth + 1);
          });
    }
  }

  private void matrix(int rows, DoubleBuffer entries) {
    token(Tags.MATRIX, rows);
    token(Tags.NUMBER, rows == 0 ? 0 : (double) entries.remaining() / rows);
    vector(entries);
  }

  private void vector(DoubleBuffer entries) {
    int length = entries.remaining();
    if (length
        > (bytes.position() > LARGE_REPLY_BYTES
            ? MAX_INLINE_ENTRIES_WHEN_LARGE
            : MAX_INLINE_ENTRIES)) {
      token(Tags.LONG_VECTOR, length);
      handle(Tags.PLAIN, entries);
      return;
    }
    token(Tags.VECTOR, length);
    room(length * Double.BYTES).asDoubleBuffer().put(entries);
    bytes.position(bytes.position() + length * Double.BYTES);
  }

  private void text(byte tag, String text) {
    byte[] encoded = text.getBytes(UTF_8);
    token(tag, encoded.length);
    room(encoded.length).put(encoded);
  }

  private void handle(byte tag, Object object) {
    long key = handles.add(object);
    given.add(key);
    token(tag, (double) key);
  }

  private void token(byte tag, double number) {
    room(Tags.TOKEN_BYTES).put(tag).putDouble(number);
  }

  private ByteBuffer room(int wanted) {
    if (bytes.remaining() < wanted) {
      long needed = (long) bytes.position() + wanted;
      int size = (int) Math.min(2 * needed, Integer.MAX_VALUE - 8);
      if (size < needed) {
        throw new IllegalArgumentException("a list must be under 2 GiB to pass to Python");
      }
      bytes = ByteBuffer.allocate(size).order(ByteOrder.nativeOrder()).put(bytes.flip());
    }
    return bytes;
  }
}
