package dev.mom.engine.storage;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.engine.compiler.Prelude;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.Recipe.Form;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Storable;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Refusal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** Writes one value in the {@link Format}. A value that occurs twice in it is written once. */
public final class ValueWriter {
  /** Most values fit in this. */
  private static final int FIRST_BLOCK_BYTES = 1 << 12;

  /** A block of this size stays in the cache while it is checksummed or copied. */
  private static final int BLOCK_BYTES = 1 << 20;

  private final Context context;
  private final List<ByteBuffer> blocks = new ArrayList<>();
  private final List<Object> hostCode = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();
  private final CRC32C checksum = new CRC32C();
  private int completed;
  private ByteBuffer block = ByteBuffer.allocate(FIRST_BLOCK_BYTES).order(LITTLE_ENDIAN);

  /** Writes the value. Refuses one that has a part without a recipe. */
  public ValueWriter(Object value, Context context) {
    this.context = context;
    block.putInt(Format.MAGIC).putInt(Format.VERSION);
    write(value);
    room(Integer.BYTES);
    checksum.update(block.duplicate().flip());
    blocks.add(block.putInt((int) checksum.getValue()).flip());
  }

  public List<ByteBuffer> blocks() {
    return blocks;
  }

  /** The code of the host's functions in the value, which the host must store itself. */
  public List<Object> hostCode() {
    return hostCode;
  }

  private void write(Object value) {
    if (value instanceof Double number) {
      room(1 + Double.BYTES).put(Format.NUMBER).putDouble(number);
    } else if (value instanceof String text) {
      text(text);
    } else if (value instanceof Boolean truth) {
      room(1).put(truth ? Format.TRUE : Format.FALSE);
    } else if (value == None.NONE) {
      room(1).put(Format.NONE);
    } else if (value instanceof int[] indices) {
      head(Format.INDICES, indices.length);
      array(
          indices.length,
          Integer.BYTES,
          (from, count) -> block.asIntBuffer().put(indices, from, count));
    } else {
      shared(value instanceof Vector vector ? vector.array() : value);
    }
  }

  private void shared(Object value) {
    Integer place = places.get(value);
    if (place != null) {
      head(Format.EARLIER, place);
    } else if (value instanceof double[] entries) {
      head(Format.VECTOR, entries.length);
      array(
          entries.length,
          Double.BYTES,
          (from, count) -> block.asDoubleBuffer().put(entries, from, count));
      places.put(value, completed++);
    } else {
      made(value, recipe(value));
    }
  }

  private void made(Object value, Recipe recipe) {
    head(recipe.form().tag, recipe.parts().size());
    Collection<Object> afterwards = List.of();
    if (recipe.form() == Form.FUNCTION) {
      RecordValue outside = recipe.part(1, RecordValue.class);
      write(recipe.parts().get(0));
      write(Recipe.list(outside.fieldNames()));
      afterwards = outside.asMap().values();
    } else if (recipe.form() == Form.HOST_FUNCTION) {
      head(Format.HOST_CODE, hostCode.size());
      hostCode.add(recipe.parts().get(0));
    } else {
      recipe.parts().forEach(this::write);
    }
    Map<String, Object> notes = recipe.form() == Form.LIBRARY ? Map.of() : notes(value);
    room(Integer.BYTES).putInt(notes.size());
    notes.forEach(
        (name, note) -> {
          text(name);
          write(note);
        });
    places.put(value, completed++);
    afterwards.forEach(this::write);
  }

  private Map<String, Object> notes(Object value) {
    if (value instanceof RecordValue record && record.holdsReals()) {
      return Map.of(Format.REALS, true);
    }
    return value instanceof Storable made ? made.notes(context) : Map.of();
  }

  private Recipe recipe(Object value) {
    if (value instanceof Items items) {
      return ofList(items);
    } else if (value instanceof RecordValue record) {
      List<Object> parts = new ArrayList<>();
      record.asMap().forEach((name, field) -> Collections.addAll(parts, name, field));
      return new Recipe(Form.RECORD, parts);
    } else if (value instanceof FunctionValue function && Prelude.offers(function)) {
      return Recipe.of(Form.LIBRARY, function.name());
    }
    Recipe recipe = value instanceof Storable made ? made.recipe(context) : null;
    if (recipe == null) {
      throw new Refusal(
          Values.describe(value) + " cannot be stored",
          "store what it was made from, or write it to a file with `save`");
    }
    return recipe;
  }

  private Recipe ofList(Items items) {
    if (items instanceof MatrixValue matrix) {
      double columns = matrix.columns();
      return matrix.matrix() instanceof SparseMatrix sparse
          ? Recipe.of(
              Form.SPARSE_MATRIX,
              columns,
              sparse.rowStarts(),
              sparse.columnIndices(),
              new Vector(sparse.entries()))
          : Recipe.of(
              Form.MATRIX, (double) matrix.size(), columns, new Vector(matrix.entries(context)));
    } else if (items instanceof Table table) {
      Table.Source source = table.source();
      return source != null
          ? source.recipe(context)
          : Recipe.of(
              Form.TABLE,
              new RecordValue(table.fieldNames(), table.columns().toArray()),
              Recipe.list(table.categories()));
    }
    return new Recipe(Form.LIST, items.asList());
  }

  private void text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    head(Format.TEXT, bytes.length);
    array(bytes.length, 1, (from, count) -> block.put(block.position(), bytes, from, count));
  }

  private void head(byte tag, int number) {
    room(1 + Integer.BYTES).put(tag).putInt(number);
  }

  /** Copies a stretch of an array to or from the block's position, and leaves that as it is. */
  interface Copier {
    void copy(int from, int count);
  }

  private void array(int length, int width, Copier copier) {
    for (int from = 0, count; from < length; from += count) {
      count = Math.min(length - from, room(width).remaining() / width);
      copier.copy(from, count);
      block.position(block.position() + count * width);
    }
  }

  private ByteBuffer room(int bytes) {
    if (block.remaining() < bytes) {
      checksum.update(block.duplicate().flip());
      blocks.add(block.flip());
      context.poll();
      context.reserve(BLOCK_BYTES);
      block = ByteBuffer.allocate(BLOCK_BYTES).order(LITTLE_ENDIAN);
    }
    return block;
  }
}
