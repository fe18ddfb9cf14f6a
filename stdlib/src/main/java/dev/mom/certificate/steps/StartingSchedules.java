package dev.mom.certificate.steps;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Step sizes to start a search from, in units of 1 / L. The bound has many local minima, one for
 * each pattern of long and short steps. Good patterns come from joining two shorter schedules by
 * one long step (Grimmer, Shu and Wang, "Composing optimized stepsize schedules for gradient
 * descent", 2024).
 */
final class StartingSchedules {
  /** Step sizes, and their rate on convex functions, which decides how long a joining step is. */
  private record Composed(List<Double> sizes, double rate) {
    Composed then(double step, Composed rest, double joinedRate) {
      List<Double> all = new ArrayList<>(sizes);
      all.add(step);
      all.addAll(rest.sizes);
      return new Composed(all, joinedRate);
    }

    double[] array() {
      return sizes.stream().mapToDouble(Double::doubleValue).toArray();
    }
  }

  /** How many of the best ways to join are kept, for each measure. */
  private static final int PATTERNS = 3;

  private StartingSchedules() {}

  /** The schedules for a class whose mu / L is {@code ratio}, or 0 where that is not known. */
  static List<double[]> of(int steps, double ratio) {
    // Entry n is the best of n steps: for what may follow it, and for the gap at its end.
    List<Composed> inner = new ArrayList<>(List.of(new Composed(List.of(), 1)));
    List<Composed> last = new ArrayList<>(inner);
    for (int n = 1; n < steps; n++) {
      last.add(joins(inner, last, StartingSchedules::joinForGap).get(0));
      inner.add(joins(inner, inner, StartingSchedules::joinForMore).get(0));
    }
    List<double[]> patterns = new ArrayList<>();
    for (Composed each : joins(inner, last, StartingSchedules::joinForGap)) {
      double[] sizes = each.array();
      patterns.add(sizes);
      // What is best for the gap is, in reverse, best for the gradient.
      patterns.add(IntStream.range(0, steps).mapToDouble(i -> sizes[steps - 1 - i]).toArray());
    }
    joins(inner, inner, StartingSchedules::joinForMore).forEach(it -> patterns.add(it.array()));
    List<double[]> all = new ArrayList<>(patterns);
    for (double[] sizes : ratio > 0 ? patterns : List.<double[]>of()) {
      all.add(Arrays.stream(sizes).map(size -> size / (1 + ratio * (size - 1))).toArray());
    }
    // Constant steps of several sizes serve the classes that long steps do not suit.
    DoubleStream.of(1.5, 1, 0.25, 1.0 / 16, 1.0 / 256, 16)
        .forEach(size -> all.add(DoubleStream.generate(() -> size).limit(steps).toArray()));
    return all;
  }

  private static List<Composed> joins(
      List<Composed> before, List<Composed> after, BinaryOperator<Composed> join) {
    int shorter = before.size() - 1;
    return IntStream.rangeClosed(0, shorter)
        .mapToObj(i -> join.apply(before.get(i), after.get(shorter - i)))
        .sorted(Comparator.comparingDouble(Composed::rate))
        .limit(PATTERNS)
        .toList();
  }

  private static Composed joinForGap(Composed first, Composed second) {
    double a = first.rate;
    double b = second.rate;
    double root = Math.sqrt(a * a + 8 * a * b);
    return first.then(1 + (root - a) / (4 * a * b), second, 2 * a * b / (a + 4 * b + root));
  }

  private static Composed joinForMore(Composed first, Composed second) {
    double a = first.rate;
    double b = second.rate;
    double root = Math.sqrt(a * a + 6 * a * b + b * b);
    return first.then(1 + (root - a - b) / (2 * a * b), second, 2 * a * b / (a + b + root));
  }
}
