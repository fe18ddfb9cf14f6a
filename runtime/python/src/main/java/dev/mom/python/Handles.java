package dev.mom.python;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What Python knows by number. No number is used twice, so a stale one finds nothing. */
final class Handles {
  private final Map<Long, Object> held = new ConcurrentHashMap<>();
  private final AtomicLong count = new AtomicLong();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  private final class Weak extends WeakReference<Object> {
    final long key;

    Weak(long key, Object object) {
      super(object, collected);
      this.key = key;
    }
  }

  long add(Object object) {
    long key = count.incrementAndGet();
    held.put(key, object);
    return key;
  }

  Object get(long key) {
    Object entry = held.get(key);
    Object object = entry instanceof Weak weak ? weak.get() : entry;
    if (object == null) {
      throw new IllegalStateException("Python's collector has already finalized this value");
    }
    return object;
  }

  void remove(long key) {
    held.remove(key);
  }

  /** Gives the object, which from now on is known only while others keep it. */
  Object weaken(long key) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      remove(((Weak) gone).key);
    }
    Object object = get(key);
    held.put(key, new Weak(key, object));
    return object;
  }
}
