package dev.mom.spark;

import dev.mom.sweep.CombinationRunner;
import dev.mom.sweep.Row;
import dev.mom.sweep.SweepFailed;
import dev.mom.sweep.SweepPlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;

/**
 * Runs a batch of combinations on an executor.
 *
 * @param sweep tells this sweep from an earlier one in the same process
 * @param shipment what {@link Shipper} has shipped so far
 */
record SweepTask(UUID sweep, SweepPlan plan, Map<String, String> shipment)
    implements Function1<Iterator<int[]>, SweepTask.Result>, Serializable {
  /** After this long, a task hands in its rows, and leaves the rest to others. */
  private static final long LONGEST_NANOS = 2_000_000_000L;

  /**
   * What a task did.
   *
   * @param undone the combinations that need another task
   * @param wanted the files that some of them wait for
   * @param failure why the sweep cannot go on, if it cannot
   */
  record Result(
      List<Row> rows,
      List<Integer> undone,
      Set<String> wanted,
      @Nullable SweepFailed failure,
      long nanos)
      implements Serializable {}

  /** What the tasks in one process share. */
  private static final class Shared {
    private static @Nullable Shared latest;

    final UUID sweep;
    final ShippedFiles files = new ShippedFiles();
    private @Nullable CombinationRunner evaluator;

    private Shared(UUID sweep) {
      this.sweep = sweep;
    }

    static synchronized Shared of(UUID sweep) {
      if (latest == null || !latest.sweep.equals(sweep)) {
        latest = new Shared(sweep);
      }
      return latest;
    }

    synchronized CombinationRunner evaluator(SweepPlan plan) {
      if (evaluator == null) {
        evaluator = new CombinationRunner(plan, files, () -> false);
      }
      return evaluator;
    }
  }

  @Override
  public Result apply(Iterator<int[]> batch) {
    long started = System.nanoTime();
    Shared shared = Shared.of(sweep);
    shared.files.receive(shipment);
    List<Row> rows = new ArrayList<>();
    List<Integer> undone = new ArrayList<>();
    Set<String> wanted = new HashSet<>();
    for (int index : batch.next()) {
      boolean hasBegun = !rows.isEmpty() || !undone.isEmpty();
      if (hasBegun && System.nanoTime() - started > LONGEST_NANOS) {
        undone.add(index);
        continue;
      }
      try {
        Row row = shared.evaluator(plan).row(index, 1);
        if (row.error().contains("not a valid path") && !namesFilesInUtf8()) {
          return new Result(rows, undone, wanted, noLocale(), System.nanoTime() - started);
        }
        rows.add(row);
      } catch (ShippedFiles.Elsewhere file) {
        if (file.writing) {
          return new Result(rows, undone, wanted, saves(file.name), System.nanoTime() - started);
        }
        undone.add(index);
        wanted.add(file.name);
      }
    }
    return new Result(rows, undone, wanted, null, System.nanoTime() - started);
  }

  private static boolean namesFilesInUtf8() {
    return "UTF-8".equals(System.getProperty("native.encoding"));
  }

  private static SweepFailed noLocale() {
    return new SweepFailed(
        "a worker cannot use a file's name, as it has no UTF-8 locale",
        "name one that it has, as in JAVA_OPTS=-Dspark.executorEnv.LC_ALL=en_US.UTF-8; "
            + SweepFailed.GO_ON);
  }

  private static SweepFailed saves(String file) {
    return new SweepFailed(
        "the script saves " + file + ", which would stay on one of Spark's machines",
        "print what it should keep, or run the sweep without --spark");
  }
}
