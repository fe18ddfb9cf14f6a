package dev.mom.simulation;

import java.util.ArrayList;
import java.util.List;

/** Rows of measurements, each led by its step. Past a limit, every other row is dropped. */
public final class Trace {
  /** Up to this many steps, each has its row. */
  static final int MOST_UNTHINNED_STEPS = 10_000;

  private final List<String> names;
  private final List<double[]> rows = new ArrayList<>();
  private long stride = 1;

  Trace(String... names) {
    this.names = List.of(names);
  }

  /** The distance between the rows of a trace of this many steps. The last step has a row too. */
  static long strideFor(long steps) {
    long stride = 1;
    while (steps > stride * MOST_UNTHINNED_STEPS) {
      stride *= 2;
    }
    return stride;
  }

  void add(double... row) {
    long wanted = strideFor((long) row[0]);
    if (wanted > stride) {
      stride = wanted;
      rows.removeIf(old -> (long) old[0] % wanted != 0);
    }
    rows.add(row);
  }

  public List<String> names() {
    return names;
  }

  /** A fresh copy of one column, by its position among the names. */
  public double[] column(int position) {
    return rows.stream().mapToDouble(row -> row[position]).toArray();
  }
}
