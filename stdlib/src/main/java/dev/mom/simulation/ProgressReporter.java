package dev.mom.simulation;

import dev.mom.work.Budget;
import java.util.concurrent.atomic.DoubleAdder;

/** Counts the operations done on all threads, and reports them from the one that began the work. */
final class ProgressReporter implements AutoCloseable {
  /** Some milliseconds of work. */
  private static final double OPERATIONS_PER_REPORT = 2e7;

  private final Budget budget;
  private final String task;
  private final double total;
  private final Thread owner = Thread.currentThread();
  private final DoubleAdder done = new DoubleAdder();
  private double reported;

  ProgressReporter(Budget budget, String task, double total) {
    this.budget = budget;
    this.task = task;
    this.total = total;
  }

  void add(double operations) {
    done.add(operations);
    if (Thread.currentThread() == owner && done.sum() - reported >= OPERATIONS_PER_REPORT) {
      reported = done.sum();
      budget.progress(task, Math.min(reported / total, Math.nextDown(1.0)));
    }
  }

  @Override
  public void close() {
    if (reported > 0) {
      budget.progress(task, 1);
    }
  }
}
