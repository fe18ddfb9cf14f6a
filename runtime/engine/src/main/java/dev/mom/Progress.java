package dev.mom;

/** Follows long tasks. It may be called from any thread, but from one at a time for each run. */
public interface Progress {
  /** A fraction, from 0 to 1, of the task is done. 1 ends the task. */
  void report(String task, double fraction);
}
