package dev.mom.engine.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.Recipe.Form;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.work.Refusal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.zip.CRC32C;

/** Reads one value in the {@link Format}, after checking its version and its checksum. */
public final class ValueReader {
  private final List<ByteBuffer> blocks = new ArrayList<>();
  private final List<?> hostCode;
  private final Restorer restorer;
  private final RunState run;
  private final List<Object> completed = new ArrayList<>();
  private long size;
  private int nextBlock;
  private ByteBuffer block = ByteBuffer.allocate(0);

  /**
   * Prepares to read.
   *
   * @param hostCode what {@link ValueWriter#hostCode} gave
   * @param hostFunction makes a function of such code
   */
  public ValueReader(
      List<ByteBuffer> given,
      List<?> hostCode,
      BiFunction<Signature, Object, FunctionValue> hostFunction,
      RunState run) {
    for (ByteBuffer bytes : given) {
      blocks.add(bytes.slice().order(LITTLE_ENDIAN));
      size += bytes.remaining();
    }
    this.hostCode = hostCode;
    this.restorer = new Restorer(hostFunction, run);
    this.run = run;
  }

  public Object read() {
    boolean intact = checksumFits();
    if (next(Integer.BYTES).getInt() != Format.MAGIC) {
      throw damaged();
    }
    int version = next(Integer.BYTES).getInt();
    if (version > Format.VERSION) {
      throw new Refusal(
          "this value was stored in format " + version + ", by a newer release of Mom",
          "this release opens formats up to " + Format.VERSION + ", so upgrade it");
    } else if (!intact) {
      throw damaged();
    }
    try {
      return value();
    } catch (ClassCastException | IndexOutOfBoundsException misfit) {
      throw damaged();
    }
  }

  private boolean checksumFits() {
    CRC32C checksum = new CRC32C();
    for (int i = 0; i < blocks.size(); i++) {
      run.poll();
      ByteBuffer bytes = blocks.get(i);
      int end = bytes.limit() - Integer.BYTES;
      if (i == blocks.size() - 1 && end >= 0) {
        checksum.update(bytes.slice(0, end));
        return bytes.getInt(end) == (int) checksum.getValue();
      }
      checksum.update(bytes.duplicate());
    }
    return false;
  }

  private static Refusal damaged() {
    return new Refusal("this stored value is damaged: its bytes are not those that Mom wrote");
  }

  private Object value() {
    byte tag = next(1).get();
    return switch (tag) {
      case Format.NONE -> None.NONE;
      case Format.TRUE -> true;
      case Format.FALSE -> false;
      case Format.NUMBER -> next(Double.BYTES).getDouble();
      case Format.TEXT -> text();
      case Format.VECTOR -> complete(vector());
      case Format.INDICES -> indices();
      case Format.HOST_CODE -> hostCode.get(count(0));
      case Format.EARLIER -> completed.get(count(0));
      default -> made(form(tag));
    };
  }

  private static Form form(byte tag) {
    return Arrays.stream(Form.values())
        .filter(form -> form.tag == tag)
        .findFirst()
        .orElseThrow(ValueReader::damaged);
  }

  private Object made(Form form) {
    int count = count(1);
    run.reserve(Values.ITEM_BYTES * (count + 1L));
    List<Object> parts = new ArrayList<>(count);
    while (parts.size() < count) {
      parts.add(value());
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int left = count(1); left > 0; left--) {
      fields.put((String) value(), value());
    }
    Recipe recipe = new Recipe(form, parts);
    RecordValue notes = RecordValue.of(fields);
    if (form != Form.FUNCTION) {
      return complete(restorer.make(recipe, notes));
    }
    List<String> outside = recipe.part(1, Items.class).asList(String.class);
    Compiler.Unbound unbound = restorer.function(recipe.part(0, String.class), outside, notes);
    complete(unbound.function());
    outside.forEach(name -> unbound.binder().accept(name, value()));
    return unbound.function();
  }

  private Object complete(Object value) {
    completed.add(value);
    return value;
  }

  private String text() {
    byte[] bytes = new byte[count(1)];
    array(bytes.length, 1, (from, count) -> block.get(block.position(), bytes, from, count));
    return new String(bytes, UTF_8);
  }

  private Vector vector() {
    double[] entries = Values.numbers(count(Double.BYTES), run);
    array(
        entries.length,
        Double.BYTES,
        (from, count) -> block.asDoubleBuffer().get(entries, from, count));
    return new Vector(entries);
  }

  private int[] indices() {
    int length = count(Integer.BYTES);
    run.reserve((long) Integer.BYTES * length);
    int[] indices = new int[length];
    array(length, Integer.BYTES, (from, count) -> block.asIntBuffer().get(indices, from, count));
    return indices;
  }

  /** A number of things that take at least so many bytes each. */
  private int count(int width) {
    int count = next(Integer.BYTES).getInt();
    if (count < 0 || (long) count * width > size) {
      throw damaged();
    }
    return count;
  }

  private void array(int length, int width, ValueWriter.Copier copier) {
    for (int from = 0, count; from < length; from += count) {
      count = Math.min(length - from, next(width).remaining() / width);
      copier.copy(from, count);
      block.position(block.position() + count * width);
    }
  }

  /** The block that holds the next number of this width. */
  private ByteBuffer next(int width) {
    while (!block.hasRemaining() && nextBlock < blocks.size()) {
      run.poll();
      block = blocks.get(nextBlock++);
    }
    if (block.remaining() < width) {
      throw damaged();
    }
    return block;
  }
}
