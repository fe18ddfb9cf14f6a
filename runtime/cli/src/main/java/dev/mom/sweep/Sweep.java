package dev.mom.sweep;

import dev.mom.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** A sweep under way: hands out the combinations that are missing, and stores their rows. */
public final class Sweep {
  public final SweepPlan plan;
  public final InputFiles inputs;

  final CombinationRunner runner;

  private final Path out;
  private final ResultFiles results;
  private final Progress progress;
  private final BooleanSupplier interrupted;
  private final int missing;
  private volatile boolean ended;
  private volatile int untaken;
  private int next;
  private int accepted;

  private Sweep(SweepPlan plan, Path out, Progress progress, BooleanSupplier interrupted)
      throws IOException {
    this.plan = plan;
    this.out = out;
    this.progress = progress;
    this.interrupted = interrupted;
    inputs = new InputFiles(plan.folder());
    runner = new CombinationRunner(plan, inputs, () -> ended || interrupted.getAsBoolean());
    results = ResultFiles.open(out, plan, runner.grid, inputs);
    missing = runner.grid.size - results.journal.succeeded();
    untaken = missing;
  }

  /** Runs what is missing from a results file. Throws if any combination has failed. */
  public static void run(
      SweepPlan plan,
      Path out,
      SweepWorkers workers,
      Progress progress,
      BooleanSupplier interrupted) {
    try {
      new Sweep(plan, out, progress, interrupted).finish(workers);
    } catch (IOException e) {
      throw SweepFailed.cannot("write " + out, e);
    }
  }

  private void finish(SweepWorkers workers) throws IOException {
    try (results) {
      try {
        if (missing > 0) {
          workers.work(this);
        }
      } finally {
        ended = true;
        results.catchUp(interrupted.getAsBoolean());
      }
      Row failed = results.journal.firstFailed();
      if (failed != null) {
        int all = runner.grid.size;
        throw new SweepFailed(
            (all - results.journal.succeeded())
                + " of "
                + all
                + " combinations failed; see the column `error` in "
                + out,
            "the first" + where(failed) + " gave: " + failed.error());
      }
    }
  }

  private String where(Row row) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < row.params().size(); i++) {
      text.append(i == 0 ? ", " : " ").append(runner.grid.names.get(i));
      text.append('=').append(row.params().get(i));
    }
    return text.isEmpty() ? "" : text + ",";
  }

  /** How many of the missing combinations have not been taken. */
  public int untaken() {
    return untaken;
  }

  /** The next missing combinations, or fewer at the end. Any thread may take some. */
  public synchronized int[] take(int most) {
    int[] taken = new int[ended ? 0 : Math.min(most, untaken)];
    Arrays.setAll(taken, i -> nextMissing());
    untaken = untaken - taken.length;
    return taken;
  }

  private int nextMissing() {
    while (results.journal.hasSucceeded(next)) {
      next++;
    }
    return next++;
  }

  /**
   * Stores rows, which may come in any order. The workers' own thread must call this many times a
   * second, even with none, as this is where Ctrl-C throws.
   */
  public void accept(List<Row> rows) {
    try {
      results.add(rows);
    } catch (IOException e) {
      throw SweepFailed.cannot("write " + out, e);
    }
    accepted += rows.size();
    progress.report("sweep", (double) accepted / missing);
    if (interrupted.getAsBoolean()) {
      throw new CancellationException();
    }
  }
}
