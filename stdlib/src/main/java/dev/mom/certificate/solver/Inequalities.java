package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.ConeLayout;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.certificate.solver.StepHistory.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The two inequalities of a Lyapunov function V, that it falls and that it is not negative, as one
 * column for each unknown: V's matrix, V's weights for function values, then the multipliers.
 */
final class Inequalities implements LyapunovProgram {
  /** What V must show. */
  enum Goal {
    RATE,
    MEAN_GAP,
    GAIN
  }

  /** A quadratic form in the variables, plus a weight for each function value. */
  private final class Form {
    final double[] matrix = new double[history.variables * history.variables];
    final double[] values = new double[valueCount];

    Form product(double factor, double[] a, double[] b) {
      for (int i = 0; i < a.length; i++) {
        for (int j = 0; j <= i; j++) {
          matrix[i * a.length + j] += factor * (a[i] * b[j] + a[j] * b[i]) / 2;
        }
      }
      return this;
    }

    Form value(double factor, int at) {
      if (at >= 0) {
        values[at] += factor;
      }
      return this;
    }

    /** This form as a term of the inequality that V falls, or of the other. */
    double[] in(boolean falls) {
      double[] column = new double[layout.length()];
      int block = falls ? 0 : 1;
      ConeLayout.pack(matrix, history.variables, layout.size(block), column, layout.from(block));
      int from = layout.numbersFrom() + (falls ? 0 : valueCount);
      System.arraycopy(values, 0, column, from, falls ? valueCount : secondValues);
      return column;
    }
  }

  private final ConeLayout layout;
  private final StepHistory history;
  private final NormalizedMethod plant;
  private final int valueCount;
  private final int order;
  private final int remembered;
  private final int facts;

  // With no memory V reads only the state, so its sign needs no function values and no facts.
  private final int secondValues;
  private final int secondFacts;

  private final List<double[]> columns = new ArrayList<>();

  /** V itself in the first inequality, for each of V's unknowns. */
  private final List<double[]> lyapunov = new ArrayList<>();

  /** Takes the relative error {@code delta} of a rate, which may be 0. */
  Inequalities(NormalizedMethod plant, int memory, Goal goal, double delta) {
    this.plant = plant;
    remembered = memory * plant.calls();
    int taken = remembered + plant.calls();
    boolean relative = delta > 0;
    int noisy = goal == Goal.MEAN_GAP ? remembered : goal == Goal.GAIN || relative ? taken : 0;
    history =
        new StepHistory(plant, memory, goal != Goal.RATE, noisy, relative ? Math.sqrt(delta) : 1);
    valueCount = history.points.size() - 1;
    order = history.arguments(0).size();
    List<Form> known = interpolation();
    for (int i = 0; relative && i < taken; i++) {
      double[] gradient = history.gradients.get(i);
      double[] error = history.errors.get(i);
      known.add(new Form().product(delta * delta, gradient, gradient).product(-1, error, error));
    }
    facts = known.size();
    // V reads only the past, so its sign is shown with no present errors.
    int second = memory == 0 ? order : history.variables - (goal == Goal.GAIN ? plant.calls() : 0);
    secondValues = memory == 0 ? 0 : valueCount;
    secondFacts = memory == 0 ? 0 : facts;
    int signs = valueCount + secondValues + facts + secondFacts + (goal == Goal.RATE ? 0 : 1);
    layout = new ConeLayout(new int[] {history.variables, second}, signs);
    addLyapunov();
    for (int i = 0; i < facts + secondFacts; i++) {
      columns.add(subtracted(known.get(i % facts), i < facts, i));
    }
  }

  private List<Form> interpolation() {
    List<Form> known = new ArrayList<>();
    for (Point to : history.points) {
      for (Point from : history.points) {
        if (to.value() != from.value()) {
          double[] way = ShortVectors.add(to.position().clone(), -1, from.position());
          double[] turn = ShortVectors.add(to.slope().clone(), -1, from.slope());
          Form rise = new Form().value(1, to.value()).value(-1, from.value());
          known.add(rise.product(-1, from.slope(), way).product(-0.5, turn, turn));
        }
      }
    }
    return known;
  }

  private void addLyapunov() {
    List<double[]> now = history.arguments(0);
    List<double[]> later = history.arguments(1);
    for (int i = 0; i < order; i++) {
      for (int j = 0; j <= i; j++) {
        double copies = i == j ? 1 : 2;
        addLyapunov(
            new Form().product(copies, now.get(i), now.get(j)),
            new Form().product(copies, later.get(i), later.get(j)));
      }
    }
    for (int i = 0; i < remembered; i++) {
      addLyapunov(new Form().value(1, i), new Form().value(1, i + plant.calls()));
    }
  }

  private void addLyapunov(Form now, Form later) {
    lyapunov.add(now.in(true));
    columns.add(
        ShortVectors.add(ShortVectors.add(now.in(true), -1, later.in(true)), 1, now.in(false)));
  }

  /** The column of a multiplier, whose sign is held on the scale of the form that it weighs. */
  private double[] subtracted(Form form, boolean falls, int multiplier) {
    double[] column = ShortVectors.times(-1, form.in(falls));
    column[layout.numbersFrom() + valueCount + secondValues + multiplier] =
        Math.sqrt(ShortVectors.dot(column, column));
    return column;
  }

  @Override
  public ConeLayout layout() {
    return layout;
  }

  @Override
  public double[][] columns(double decay) {
    double[][] all = new double[columns.size()][];
    Arrays.setAll(all, i -> columns.get(i).clone());
    for (int i = 0; i < lyapunov.size(); i++) {
      ShortVectors.add(all[i], -decay, lyapunov.get(i));
    }
    return all;
  }

  @Override
  public double[] lyapunov(double[] unknowns) {
    return ShortVectors.combination(lyapunov.toArray(new double[0][]), unknowns);
  }

  /** The column for the weight of the measure, by which V must fall. */
  double[] measure(BoundSearch.Target target) {
    Point x = history.iterate;
    double q = plant.q();
    double[] gradient = ShortVectors.add(ShortVectors.times(q, x.position()), 1 - q, x.slope());
    Form measure =
        switch (target) {
          case GAP -> new Form().product(q / 2, x.position(), x.position()).value(1 - q, x.value());
          case DISTANCE_SQUARED -> new Form().product(1, x.position(), x.position());
          case GRADIENT_SQUARED -> new Form().product(1, gradient, gradient);
        };
    return subtracted(measure, true, facts + secondFacts);
  }

  /** The column for the weight of the present errors' energy, by which V may rise. */
  double[] energy() {
    Form energy = new Form();
    for (double[] error : history.errors.subList(remembered, history.errors.size())) {
      energy.product(1, error, error);
    }
    return energy.in(true);
  }

  /** The unknown that weighs the square of the latest remembered error. */
  int errorWeight() {
    return ConeLayout.packedLength(order) - 1;
  }

  /** A price for each unknown, from those for the entries of V's matrix and for function values. */
  double[] prices(double[][] matrixPrices, double valuePrice) {
    double[] prices = new double[columns.size()];
    int at = 0;
    for (int i = 0; i < order; i++) {
      for (int j = 0; j <= i; j++) {
        prices[at++] = (i == j ? 1 : 2) * matrixPrices[i][j];
      }
    }
    Arrays.fill(prices, at, at + remembered, valuePrice);
    return prices;
  }

  @Override
  public CandidateProof candidate(double level, double weight, double[] unknowns) {
    return CandidateProof.of(level, weight, unknowns, order, remembered, facts, secondFacts);
  }
}
