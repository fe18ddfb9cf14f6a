package dev.mom.simulation.sparse;

import dev.mom.work.Budget;

/**
 * The states of all entries of x, each as it was when a step last worked on it. A step takes some
 * entries out into slots, where they are up to date, and puts them back when it is done.
 */
final class LazyStates {
  /** A pass over all entries takes this many at a time, which stay in the nearest cache. */
  private static final int CHUNK = 512;

  private final int dim;
  private final int states;
  private final IdleProducts idle;
  private final Budget budget;

  /**
   * For each entry its time and then its states, so that one cache line holds them. An entry that
   * is out has -1 - its slot in place of the time.
   */
  private final double[] records;

  private final int stride;
  private final double[] largest;

  private int[] positions = {};
  private int[] times = {};
  private double[][] values = {};
  private double[][] spare = {};
  private int count;

  /** Brings all entries up to date once in {@code period} steps. */
  LazyStates(int dim, int states, int period, Budget budget) {
    this.dim = dim;
    this.states = states;
    this.budget = budget;
    stride = states + 1;
    budget.reserve(((long) dim + (long) period * states) * stride * Double.BYTES);
    records = new double[Math.multiplyExact(dim, stride)];
    idle = new IdleProducts(states, period);
    largest = new double[states];
    makeRoom(CHUNK);
  }

  /** Has at least so many slots from now on. No entry may be out. */
  void makeRoom(int slots) {
    if (slots > positions.length) {
      budget.reserve((2L * states + 1) * slots * Double.BYTES);
      positions = new int[slots];
      times = new int[slots];
      values = new double[states][slots];
      spare = new double[states][slots];
    }
  }

  /** Sets all entries, by state. */
  void write(double[][] all) {
    for (int state = 0; state < states; state++) {
      budget.poll();
      for (int entry = 0; entry < dim; entry++) {
        records[entry * stride] = 0;
        records[entry * stride + 1 + state] = all[state][entry];
      }
      largest[state] = magnitude(all[state], dim);
    }
    idle.restart(largest);
  }

  /** Gives all entries as they are now. It changes none, so reading has no effect on rounding. */
  void read(double[][] all) {
    for (int first = 0; first < dim; first += CHUNK) {
      budget.poll();
      count = Math.min(CHUNK, dim - first);
      for (int slot = 0; slot < count; slot++) {
        positions[slot] = first + slot;
        times[slot] = (int) records[(first + slot) * stride];
      }
      double[][] present = upToDate();
      for (int state = 0; state < states; state++) {
        System.arraycopy(present[state], 0, all[state], first, count);
      }
    }
    count = 0;
  }

  /** Whether the entries must be read and written before another step. */
  boolean isDue() {
    return idle.isFull();
  }

  /** A bound on the size of the entries of x. */
  double bound() {
    return idle.boundOnFirstState();
  }

  /** Gives each of some entries a slot, unless it has one, and lists their slots. */
  void takeOut(int[] entries, int length, double[] slots) {
    int taken = count;
    for (int i = 0; i < length; i++) {
      int at = entries[i] * stride;
      double time = records[at];
      if (time < 0) {
        slots[i] = -1 - time;
      } else {
        positions[taken] = entries[i];
        times[taken] = (int) time;
        records[at] = -1 - taken;
        slots[i] = taken++;
      }
    }
    count = taken;
  }

  /** The present states of the entries that are out, by state and slot. Call it once a step. */
  double[][] upToDate() {
    for (int state = 0; state < states; state++) {
      double[] each = values[state];
      for (int slot = 0; slot < count; slot++) {
        each[slot] = records[positions[slot] * stride + 1 + state];
      }
    }
    idle.catchUp(times, count, values, spare);
    return values;
  }

  /** Ends a step, given the next states of the entries that are out, and the others' matrix. */
  void putBack(double[][] next, double[] matrix) {
    double time = idle.now() + 1;
    for (int state = 0; state < states; state++) {
      double[] each = next[state];
      for (int slot = 0; slot < count; slot++) {
        int at = positions[slot] * stride;
        records[at] = time;
        records[at + 1 + state] = each[slot];
      }
      largest[state] = magnitude(each, count);
    }
    idle.add(matrix, largest);
    count = 0;
  }

  private static double magnitude(double[] numbers, int length) {
    // Without their signs, doubles are ordered as their bits are, with NaN on top.
    long most = 0;
    for (int i = 0; i < length; i++) {
      most = Math.max(most, Double.doubleToRawLongBits(numbers[i]) & Long.MAX_VALUE);
    }
    return Double.longBitsToDouble(most);
  }
}
