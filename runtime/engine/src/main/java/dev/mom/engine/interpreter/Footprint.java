package dev.mom.engine.interpreter;

import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Measures the memory that a value keeps alive. It follows fields by reflection, so that no problem
 * or result has to state its size. It leaves out the script's code and the host's objects.
 */
final class Footprint {
  /** An object's header and padding, and the widest field, on a 64-bit JVM. */
  private static final int HEADER_BYTES = 16;

  private static final int FIELD_BYTES = 8;

  /** A shorter string counts each time that it is met, which is quicker than remembering it. */
  private static final int SHORT_TEXT = 32;

  /** Remembering an object takes about as long as reading this many references. */
  private static final int STEPS_PER_OBJECT = 8;

  private static final int VISITS_PER_POLL = 1024;

  /** The fields to follow in a class of Mom's own, and an instance's size. */
  private record Layout(List<Field> references, long bytes) {}

  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          List<Field> references = new ArrayList<>();
          long bytes = HEADER_BYTES;
          for (Class<?> part = type; isOwn(part); part = part.getSuperclass()) {
            for (Field field : part.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                bytes += FIELD_BYTES;
                if (!field.getType().isPrimitive() && field.trySetAccessible()) {
                  references.add(field);
                }
              }
            }
          }
          return new Layout(references, bytes);
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> waiting = new ArrayDeque<>();
  private final long mostSteps;
  private long steps;
  private long bytes;

  /**
   * Starts a measure.
   *
   * @param free values that the run did not make
   * @param mostSteps about how many references it may read
   */
  Footprint(Collection<Object> free, long mostSteps) {
    seen.addAll(free);
    this.mostSteps = mostSteps;
  }

  /**
   * The bytes that the root keeps alive, up to {@code most}, unless that takes too long to find.
   */
  OptionalLong measure(Object root, long most, Budget budget) {
    try {
      add(root);
      for (int visits = 1; !waiting.isEmpty() && bytes < most && steps <= mostSteps; visits++) {
        if (visits % VISITS_PER_POLL == 0) {
          budget.poll();
        }
        visit(waiting.pop());
      }
    } catch (ConcurrentModificationException | IllegalAccessException unreadable) {
      // Another run may be filling a cache in a value that both share.
      return OptionalLong.empty();
    }
    return steps > mostSteps ? OptionalLong.empty() : OptionalLong.of(Math.min(bytes, most));
  }

  long steps() {
    return steps;
  }

  private void add(@Nullable Object part) {
    if (++steps > mostSteps || part == null || part instanceof Boolean) {
      return;
    }
    if (part instanceof Double) {
      bytes += HEADER_BYTES + FIELD_BYTES;
    } else if (part instanceof String text && text.length() < SHORT_TEXT) {
      bytes += textBytes(text);
    } else if (!isProgram(part) && seen.add(part)) {
      steps += STEPS_PER_OBJECT;
      waiting.push(part);
    }
  }

  private void visit(Object object) throws IllegalAccessException {
    Layout layout = LAYOUTS.get(object.getClass());
    bytes += layout.bytes();
    if (isOwn(object.getClass())) {
      for (Field field : layout.references()) {
        add(field.get(object));
      }
    } else if (object instanceof Object[] items) {
      addAll(Arrays.asList(items));
    } else if (object.getClass().isArray()) {
      bytes += (long) Array.getLength(object) * entryBytes(object);
    } else if (object instanceof String text) {
      bytes += textBytes(text);
    } else if (object instanceof Collection<?> items) {
      addAll(items);
    } else if (object instanceof Map<?, ?> map) {
      addAll(map.keySet());
      addAll(map.values());
    } else if (object instanceof Optional<?> optional) {
      add(optional.orElse(null));
    } else if (object instanceof AtomicReference<?> reference) {
      add(reference.get());
    } else if (object instanceof BigInteger number) {
      bytes += number.bitLength() / Byte.SIZE;
    } else if (object instanceof BitSet bits) {
      bytes += bits.size() / Byte.SIZE;
    }
  }

  private void addAll(Collection<?> items) {
    bytes += (long) FIELD_BYTES * items.size();
    if (steps + items.size() > mostSteps) {
      steps = mostSteps + 1;
    } else {
      items.forEach(this::add);
    }
  }

  private static long textBytes(String text) {
    return 2L * HEADER_BYTES + (long) Character.BYTES * text.length();
  }

  private static int entryBytes(Object array) {
    if (array instanceof double[] || array instanceof long[]) {
      return Double.BYTES;
    }
    return array instanceof byte[] || array instanceof boolean[] ? 1 : Integer.BYTES;
  }

  private static boolean isProgram(Object part) {
    return part instanceof Code
        || part instanceof Span
        || part instanceof Signature
        || part instanceof ObjectType<?>
        || part instanceof Budget;
  }

  /**
   * The package {@code dev.mom} itself is the public API, whose classes lead to the host's data.
   */
  private static boolean isOwn(Class<?> type) {
    String home = type.getPackageName();
    return !type.isArray() && (home.startsWith("dev.mom.") || home.startsWith("org.ejml."));
  }
}
