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
  public final Plan plan;
  public final Inputs inputs;

  final Evaluator evaluator;

  private final Path out;
  private final Results results;
  private final Progress progress;
  private final BooleanSupplier interrupted;
  private final int missing;
  private volatile boolean ended;
  private volatile int untaken;
  private int next;
  private int accepted;

  private Sweep(Plan plan, Path out, Progress progress, BooleanSupplier interrupted)
      throws IOException {
    this.plan = plan;
    this.out = out;
    this.progress = progress;
    this.interrupted = interrupted;
    inputs = new Inputs(plan.folder());
    evaluator = new Evaluator(plan, inputs, () -> ended || interrupted.getAsBoolean());
    results = Results.open(out, plan, evaluator.grid, inputs);
    missing = evaluator.grid.size - results.journal.succeeded();
    untaken = missing;
  }

  /** Runs what is missing from a results file. Throws if any combination has failed. */
  public static void run(
      Plan plan, Path out, Workers workers, Progress progress, BooleanSupplier interrupted) {
    try {
      new Sweep(plan, out, progress, interrupted).finish(workers);
    } catch (IOException e) {
      throw SweepFailed.cannot("write " + out, e);
    }
  }

  private void finish(Workers workers) throws IOException {
    try (results) {
      try {
        if (missing > 0) {
          workers.work(this);
        }
      } finally {
        ended = true;
        results.settle(interrupted.getAsBoolean());
      }
      Row failed = results.journal.firstFailed();
      if (failed != null) {
        int all = evaluator.grid.size;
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
      text.append(i == 0 ? ", " : " ").append(evaluator.grid.names.get(i));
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
