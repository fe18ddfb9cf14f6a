package dev.mom.engine.sandbox;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Vector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps data from run to run: every file that was read, and the latest datasets and problems. All
 * of it is let go before memory runs out.
 */
public final class DataCache {
  /** How many datasets and problems are kept. A sweep's runs share only a few. */
  private static final int MOST_MADE = 64;

  /** A cancellation that takes this long still feels immediate. */
  private static final long MILLIS_BETWEEN_POLLS = 20;

  /**
   * Lists up to this length are compared item by item, as a script makes its list of column names
   * anew in each run.
   */
  private static final int LONGEST_COMPARED = 1000;

  private static final int DEEPEST_COMPARED = 2;

  private SoftReference<Tables> tables = new SoftReference<>(null);

  private static final class Tables {
    final Map<Object, Entry> read = new HashMap<>();
    final Map<Object, Entry> made = new LinkedHashMap<>(16, 0.75f, true);
  }

  private static final class Entry {
    private final Lock making = new ReentrantLock();
    private @Nullable Object result;

    /** Threads that want the same data wait for the first. A refusal is a result too. */
    Object get(Supplier<Object> make, Budget budget) {
      lock(budget);
      try {
        if (result == null) {
          result = make.get();
        }
      } catch (Refusal refusal) {
        result = refusal;
      } finally {
        making.unlock();
      }
      if (result instanceof Refusal refusal) {
        throw refusal;
      }
      return Objects.requireNonNull(result);
    }

    /** A run that waits for another's data keeps to its own time limit. */
    private void lock(Budget budget) {
      try {
        while (!making.tryLock() && !making.tryLock(MILLIS_BETWEEN_POLLS, TimeUnit.MILLISECONDS)) {
          budget.poll();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new Stopped(Stopped.Reason.CANCELLED, "the run was cancelled");
      }
    }
  }

  /**
   * The earlier result of a call, or else a new one.
   *
   * @param call all that the result depends on
   * @param isFile whether the call reads a file
   */
  public Object get(List<?> call, boolean isFile, Supplier<Object> make, Budget budget) {
    return entry(key(call, 0), isFile).get(make, budget);
  }

  private synchronized Entry entry(Object key, boolean isFile) {
    Tables held = tables.get();
    if (held == null) {
      held = new Tables();
      tables = new SoftReference<>(held);
    }
    Entry entry = (isFile ? held.read : held.made).computeIfAbsent(key, absent -> new Entry());
    if (held.made.size() > MOST_MADE) {
      held.made.remove(held.made.keySet().iterator().next());
    }
    return entry;
  }

  /** Short lists count by their items, and larger values by their identity. */
  private static Object key(List<?> parts, int depth) {
    List<@Nullable Object> key = new ArrayList<>();
    for (Object part : parts) {
      boolean compared =
          (part instanceof Vector || part instanceof ListValue)
              && ((Items) part).size() <= LONGEST_COMPARED
              && depth < DEEPEST_COMPARED;
      key.add(compared ? key(((Items) part).asList(), depth + 1) : part);
    }
    return key;
  }
}
