package dev.mom.python;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects that Python refers to, each under a numeric key. A key's low bits are the index of a
 * slot. Its high bits count how often the slot has been reused, so an outdated key finds nothing.
 */
final class Handles {
  private static final int SLOT_BITS = 30;

  /** Keys are sent as doubles, which hold whole numbers exactly up to this. */
  private static final long KEYS = 1L << 53;

  private record Entry(long key, Object object) {}

  private volatile @Nullable Entry[] slots = new Entry[64];

  /** The next key for each slot that has been freed. */
  private long[] freeKeys = new long[64];

  private int freeCount;
  private int slotsUsed;
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  private final class Weak extends WeakReference<Object> {
    final long key;

    Weak(long key, Object object) {
      super(object, collected);
      this.key = key;
    }
  }

  synchronized long add(Object object) {
    long key = freeCount > 0 ? freeKeys[--freeCount] : slotsUsed++;
    if (slotsUsed > slots.length) {
      slots = Arrays.copyOf(slots, 2 * slots.length);
      freeKeys = Arrays.copyOf(freeKeys, slots.length);
    }
    slots[slot(key)] = new Entry(key, object);
    return key;
  }

  /** Needs no lock, as a thread can only have a key after the object was added. */
  Object get(long key) {
    Object held = find(key);
    Object object = held instanceof Weak weak ? weak.get() : held;
    if (object == null) {
      throw new IllegalStateException("Python's collector has already finalized this value");
    }
    return object;
  }

  synchronized void remove(long key) {
    if (find(key) != null) {
      slots[slot(key)] = null;
      freeKeys[freeCount++] = (key + (1L << SLOT_BITS)) % KEYS;
    }
  }

  private @Nullable Object find(long key) {
    Entry entry = slots[slot(key)];
    return entry != null && entry.key() == key ? entry.object() : null;
  }

  private static int slot(long key) {
    return (int) key & ((1 << SLOT_BITS) - 1);
  }

  /** Returns the object, and from now on refers to it only weakly. */
  synchronized Object weaken(long key) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      remove(((Weak) gone).key);
    }
    Object object = get(key);
    slots[slot(key)] = new Entry(key, new Weak(key, object));
    return object;
  }
}
