package dev.mom.cli.console;

import dev.mom.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A progress bar at a terminal. It appears once a task has run for half a second. */
public final class ProgressBar implements Progress {
  private static final long FIRST_AFTER_NANOS = 500_000_000;
  private static final long AGAIN_AFTER_NANOS = 100_000_000;

  /** From this many seconds on, the time left is shown in minutes. */
  private static final int MINUTES_FROM_SECONDS = 120;

  private static final int CELLS = 24;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final @Nullable PrintStream terminal;
  private final LongSupplier clock;
  private @Nullable String task;
  private long started;
  private long due;
  private boolean shown;

  /** With no terminal, nothing is shown. */
  ProgressBar(@Nullable PrintStream terminal, LongSupplier clock) {
    this.terminal = terminal;
    this.clock = clock;
  }

  @Override
  public synchronized void report(String reported, double fraction) {
    if (terminal == null) {
      return;
    }
    if (fraction >= 1) {
      task = null;
      clear();
      return;
    }
    long now = clock.getAsLong();
    if (!reported.equals(task)) {
      task = reported;
      started = now;
      due = now + FIRST_AFTER_NANOS;
    }
    if (now - due >= 0) {
      due = now + AGAIN_AFTER_NANOS;
      shown = true;
      terminal.print(ERASE_LINE + line(reported, fraction, (now - started) / 1e9));
    }
  }

  private static String line(String task, double fraction, double seconds) {
    int filled = (int) (CELLS * fraction);
    String bar = " [" + "#".repeat(filled) + "-".repeat(CELLS - filled) + "] ";
    String done = task + bar + (int) (100 * fraction) + "%";
    if (fraction <= 0) {
      return done;
    }
    long left = (long) Math.ceil(seconds * (1 - fraction) / fraction);
    return done + ", " + (left < MINUTES_FROM_SECONDS ? left + " s" : left / 60 + " min") + " left";
  }

  public synchronized void clear() {
    if (shown && terminal != null) {
      terminal.print(ERASE_LINE);
      shown = false;
    }
  }
}
