package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.ShortVectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The latest steps of a method, with each vector as a row over the free variables: the oldest
 * state, the slopes, and the errors, the latest last. A slope u is the gradient of the convex,
 * 1-smooth function g in f = q y^2 / 2 + (1 - q) g.
 */
final class StepHistory {
  /** The value is the place of g's value among the points, or -1 at the minimizer. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  record Point(double[] position, double[] slope, int value) {}

  final int variables;

  /** Where gradients are taken, then x if it is none of those, then the minimizer. */
  final List<Point> points = new ArrayList<>();

  final List<double[]> gradients = new ArrayList<>();
  final List<double[]> errors = new ArrayList<>();

  /** The present x, if it was asked for. */
  final Point iterate;

  private final List<double[][]> states = new ArrayList<>();
  private final int calls;
  private final int remembered;

  /** The first {@code noisy} gradients have an error, which is a variable times {@code unit}. */
  StepHistory(NormalizedMethod plant, int memory, boolean withIterate, int noisy, double unit) {
    int size = plant.states();
    calls = plant.calls();
    remembered = memory * calls;
    int taken = remembered + calls;
    boolean apart =
        withIterate && !Arrays.equals(plant.output(), Arrays.copyOf(plant.row(size), size));
    int firstError = size + taken + (apart ? 1 : 0);
    variables = firstError + noisy;

    double[][] state = new double[size][];
    Arrays.setAll(state, i -> ShortVectors.unit(variables, i));
    for (int step = 0; step <= memory; step++) {
      states.add(state);
      double[][] inputs = Arrays.copyOf(state, size + calls);
      Arrays.fill(inputs, size, size + calls, new double[variables]);
      for (int call = 0; call < calls; call++) {
        int at = points.size();
        Point point = addPoint(ShortVectors.combination(inputs, plant.row(size + call)), size + at);
        double[] gradient = ShortVectors.times(plant.q(), point.position());
        gradients.add(ShortVectors.add(gradient, 1 - plant.q(), point.slope()));
        double[] error = new double[variables];
        if (at < noisy) {
          error[firstError + at] = unit;
        }
        if (noisy > 0) {
          errors.add(error);
        }
        inputs[size + call] = ShortVectors.add(gradient.clone(), 1, error);
      }
      state = new double[size][];
      Arrays.setAll(state, i -> ShortVectors.combination(inputs, plant.row(i)));
    }
    states.add(state);
    iterate =
        apart
            ? addPoint(ShortVectors.combination(states.get(memory), plant.output()), size + taken)
            : points.get(remembered);
    points.add(new Point(new double[variables], new double[variables], -1));
  }

  private Point addPoint(double[] position, int slope) {
    Point point = new Point(position, ShortVectors.unit(variables, slope), points.size());
    points.add(point);
    return point;
  }

  /** What the Lyapunov function's matrix acts on, now or one step later. */
  List<double[]> arguments(int later) {
    List<double[]> arguments = new ArrayList<>(Arrays.asList(states.get(later)));
    int from = later * calls;
    for (Point point : points.subList(from, from + remembered)) {
      arguments.add(point.slope());
    }
    if (!errors.isEmpty()) {
      arguments.addAll(errors.subList(from, from + remembered));
    }
    return arguments;
  }
}
