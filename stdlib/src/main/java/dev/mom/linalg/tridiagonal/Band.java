package dev.mom.linalg.tridiagonal;

import static dev.mom.linalg.tridiagonal.BlockLoops.SIDE;
import static dev.mom.linalg.tridiagonal.BlockLoops.STRIDE;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/**
 * A symmetric matrix with {@link BlockLoops#SIDE} entries on each side of its diagonal, which bulge
 * chasing makes tridiagonal (Lang, 1993). A sweep clears one column by a reflection. That makes a
 * bulge one block further down, whose first column the sweep's next step clears, and so on.
 */
final class Band {
  /** These sweeps go down the band together, each a step behind the last, to share the cache. */
  private static final int SWEEPS_AT_ONCE = 8;

  /** In a shorter band, a second thread would mostly wait for the first. */
  private static final int SHORTEST_TO_SHARE = 4 * SWEEPS_AT_ONCE * SIDE;

  /** Some tens of microseconds. After a longer wait, the thread ahead may lack a processor. */
  private static final int MOST_SPINS = 2000;

  private final int size;

  /** Entry (i, j) lies at i * STRIDE + j. Windows may reach into the zeros after the last row. */
  private final double[] entries;

  Band(int size) {
    this.size = size;
    entries = new double[(size + SIDE) * (STRIDE + 1)];
  }

  void set(int row, int column, double entry) {
    entries[row * STRIDE + column] = entry;
    entries[column * STRIDE + row] = entry;
  }

  /** An entry on or below the diagonal. */
  double get(int row, int column) {
    return entries[row * STRIDE + column];
  }

  /** Returns for each cleared column its steps' v, end to end from the row below the diagonal. */
  double[][] makeTridiagonal(Budget budget) {
    double[][] sweeps = new double[Math.max(0, size - 2)][];
    int groups = Math.floorDiv(sweeps.length - 1, SWEEPS_AT_ONCE) + 1;
    // Entry g + 1 counts the steps that all sweeps of group g have taken.
    AtomicIntegerArray taken = new AtomicIntegerArray(groups + 1);
    taken.set(0, Integer.MAX_VALUE);
    ParallelTasks.run(
        size < SHORTEST_TO_SHARE ? 1 : Math.min(budget.threads(), 2 * size / SHORTEST_TO_SHARE),
        groups,
        () -> {
          Chase chase = new Chase(BlockLoops.forWork(6.0 * SIDE * size * size));
          return group -> {
            try {
              chase.run(sweeps, group, taken, budget);
            } finally {
              taken.set(group + 1, Integer.MAX_VALUE);
            }
          };
        });
    return sweeps;
  }

  /** One thread's steps. */
  private final class Chase {
    private final BlockLoops loops;
    private final double[] before = new double[SIDE];
    private final double[] v = new double[SIDE];
    private final double[] p = new double[SIDE];
    private final double[] q = new double[SIDE];

    Chase(BlockLoops loops) {
      this.loops = loops;
    }

    void run(double[][] sweeps, int group, AtomicIntegerArray taken, Budget budget) {
      budget.poll();
      int first = group * SWEEPS_AT_ONCE;
      int count = Math.min(SWEEPS_AT_ONCE, sweeps.length - first);
      for (int column = first; column < first + count; column++) {
        sweeps[column] = new double[BlockLoops.blocks(size - 1 - column) * SIDE];
      }
      for (int lead = 0; lead < sweeps[first].length / SIDE + count - 1; lead++) {
        // A step needs the next step of the sweep before it.
        for (int spins = 0; taken.get(group) < lead + 2; spins++) {
          if (spins < MOST_SPINS) {
            Thread.onSpinWait();
          } else {
            LockSupport.parkNanos(1);
          }
        }
        for (int i = 0; i < Math.min(count, lead + 1); i++) {
          if ((lead - i) * SIDE < sweeps[first + i].length) {
            step(first + i, lead - i, sweeps[first + i]);
          }
        }
        taken.setRelease(group + 1, lead + 2 - count);
      }
    }

    private void step(int column, int step, double[] sweep) {
      int top = column + 1 + step * SIDE;
      if (step == 0) {
        Arrays.fill(p, 0);
        keepOnly(findReflection(top * STRIDE + column), top * STRIDE + column);
      } else {
        System.arraycopy(sweep, (step - 1) * SIDE, before, 0, SIDE);
        reflectBulge(top * STRIDE + top - SIDE);
      }
      System.arraycopy(v, 0, sweep, step * SIDE, SIDE);
      reflectDiagonalBlock(top * STRIDE + top);
    }

    /** Reflects a window from the right by the step before, and from the left by a new v. */
    private void reflectBulge(int at) {
      loops.timesColumn(entries, at, before, p);
      double image = findReflection(at);
      loops.rowTimes(v, entries, at, q);
      subtractFromQ(Vectors.dot(v, p), before);
      loops.subtractOuter(p, before, v, q, entries, at);
      keepOnly(image, at);
    }

    /** Sets v for a window's first column, as the reflection from the right will leave that. */
    private double findReflection(int at) {
      for (int i = 0; i < SIDE; i++) {
        v[i] = entries[at + i * STRIDE] - p[i] * before[0];
      }
      return Householder.fromColumn(v, 0);
    }

    private void keepOnly(double top, int at) {
      entries[at] = top;
      for (int i = 1; i < SIDE; i++) {
        entries[at + i * STRIDE] = 0;
      }
    }

    private void reflectDiagonalBlock(int at) {
      // The sweep before left both triangles of this window up to date, except the last column.
      for (int i = 0; i < SIDE - 1; i++) {
        entries[at + i * STRIDE + SIDE - 1] = entries[at + (SIDE - 1) * STRIDE + i];
      }
      loops.rowTimes(v, entries, at, q);
      subtractFromQ(Vectors.dot(v, q) / 2, v);
      loops.subtractOuter(q, v, v, q, entries, at);
    }

    private void subtractFromQ(double weight, double[] x) {
      for (int i = 0; i < SIDE; i++) {
        q[i] -= weight * x[i];
      }
    }
  }
}
