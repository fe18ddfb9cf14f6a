package dev.mom.certificate.sdp;

import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * Maximizes b x while a slack, which is linear in x, stays inside its cones. It follows the central
 * path of the logarithmic barrier with Mehrotra's predictor and corrector.
 */
public final class InteriorPoint {
  /** A solve that succeeds takes 10 to 40. */
  private static final int MOST_STEPS = 80;

  /** The step lengths to try. Each must leave a little room before the boundary. */
  private static final double[] LENGTHS = {
    1, 0.97, 0.92, 0.85, 0.75, 0.62, 0.48, 0.35, 0.24, 0.15, 0.08, 0.04, 0.01, 0.002
  };

  private static final double ROOM = 1.02;

  private final Cone[] cones;
  private final int degree;
  private final double[] objective;
  private final Budget budget;
  private final NewtonSystem newton;
  private final double[] x;
  private final double[] move;
  private final double[] point;
  private final double[] slackMove;
  private final double[] dualMove;
  private final double[] aim;
  private boolean stuck;
  private int steps;

  /** How much larger the duality gap may be than it seems, while the dual is still infeasible. */
  private double infeasibilityGap;

  /**
   * Starts from x = 0 on a small program whose constraints are dense columns, and takes them over.
   *
   * @param slack the slack at x = 0, strictly inside the cones
   * @param gap about how far the objective can rise
   */
  public InteriorPoint(
      ConeLayout layout,
      double[] slack,
      double[][] columns,
      double[] objective,
      double gap,
      Budget budget) {
    this(
        layout,
        new DenseSystem(slack.length, columns, objective),
        objective,
        new double[columns.length],
        budget);
    infeasibilityGap = 10 * gap;
    start(layout, slack, gap / degree);
  }

  /** The caller then gives the first slack and dual to {@link #moveTo}. */
  InteriorPoint(
      ConeLayout layout, NewtonSystem newton, double[] objective, double[] x, Budget budget) {
    this.cones = layout.cones();
    this.degree = layout.degree();
    this.newton = newton;
    this.objective = objective;
    this.budget = budget;
    this.x = x.clone();
    move = new double[x.length];
    point = new double[layout.length()];
    slackMove = new double[point.length];
    dualMove = new double[point.length];
    aim = new double[point.length];
  }

  /** Takes as the dual a multiple of the slack's inverse, which is on the central path. */
  private void start(ConeLayout layout, double[] slack, double product) {
    moveTo(slack, layout.identity());
    if (!stuck) {
      for (Cone cone : cones) {
        cone.aim(product, slackMove, dualMove, aim);
      }
      moveTo(point.clone(), ShortVectors.add(aim, 1, point));
    }
  }

  public double[] x() {
    return x.clone();
  }

  public double value() {
    return ShortVectors.dot(objective, x);
  }

  /** About how far the optimum can be above the value. */
  public double gap() {
    return ShortVectors.dot(point, point) + infeasibilityGap;
  }

  public double[] dual() {
    double[] dual = new double[point.length];
    for (Cone cone : cones) {
      cone.originalDual(dual);
    }
    return dual;
  }

  /** Takes one step. False if no more progress can be made. */
  public boolean step() {
    if (!prepare()) {
      return false;
    }
    Arrays.setAll(aim, i -> -point[i]);
    direction(false);
    double slackLength = longest(slackMove);
    double dualLength = longest(dualMove);
    double before = ShortVectors.dot(point, point);
    double after = 0;
    for (int i = 0; i < point.length; i++) {
      after += (point[i] + slackLength * slackMove[i]) * (point[i] + dualLength * dualMove[i]);
    }
    double shrink = Math.min(1, after / before);
    return advance(shrink * shrink * before / degree);
  }

  /** Takes a step towards the point of the central path that has the present gap. */
  boolean recentre() {
    Arrays.fill(slackMove, 0);
    Arrays.fill(dualMove, 0);
    return prepare() && advance(ShortVectors.dot(point, point) / degree);
  }

  private boolean prepare() {
    budget.poll();
    return !stuck && ++steps <= MOST_STEPS && newton.factor();
  }

  /** Aims at a product of slack and dual, with a correction for the moves that were forecast. */
  private boolean advance(double product) {
    for (Cone cone : cones) {
      cone.aim(product, slackMove, dualMove, aim);
    }
    direction(true);
    double slackLength = longest(slackMove);
    double dualLength = longest(dualMove);
    if (slackLength + dualLength == 0 || !Double.isFinite(ShortVectors.dot(move, move))) {
      return false;
    }
    ShortVectors.add(x, slackLength, move);
    newton.moved(slackLength, dualLength);
    infeasibilityGap *= 1 - dualLength;
    moveTo(
        ShortVectors.add(point.clone(), slackLength, slackMove),
        ShortVectors.add(point.clone(), dualLength, dualMove));
    return !stuck;
  }

  private void direction(boolean taken) {
    for (int i = 0; i < point.length; i++) {
      slackMove[i] = point[i] + aim[i];
    }
    newton.solve(slackMove, move, taken);
    for (int i = 0; i < point.length; i++) {
      dualMove[i] = aim[i] - slackMove[i];
    }
  }

  private double longest(double[] direction) {
    int tried = 0;
    for (Cone cone : cones) {
      while (tried < LENGTHS.length && !cone.allows(direction, ROOM * LENGTHS[tried])) {
        tried++;
      }
    }
    return tried < LENGTHS.length ? LENGTHS[tried] : 0;
  }

  void moveTo(double[] slack, double[] dual) {
    for (Cone cone : cones) {
      stuck = stuck || !cone.moveTo(slack, dual);
      cone.point(point);
    }
    newton.rescale(cones);
  }
}
