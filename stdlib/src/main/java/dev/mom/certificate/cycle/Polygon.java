package dev.mom.certificate.cycle;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;

/** The projection of the plane onto a regular polygon around 0. Two corners make a segment. */
final class Polygon implements Operator {
  /** The direction of the first corner. */
  private final double angle;

  private final double apothem;
  private final double halfSide;
  private final double[] normalX;
  private final double[] normalY;

  /** Takes one corner. */
  Polygon(int corners, double x, double y) {
    angle = StrictMath.atan2(y, x);
    double radius = StrictMath.hypot(x, y);
    apothem = corners == 2 ? 0 : radius * StrictMath.cos(Math.PI / corners);
    halfSide = radius * StrictMath.sin(Math.PI / corners);
    normalX = new double[corners];
    normalY = new double[corners];
    for (int side = 0; side < corners; side++) {
      double normal = angle + Math.PI * (2 * side + 1) / corners;
      normalX[side] = StrictMath.cos(normal);
      normalY[side] = StrictMath.sin(normal);
    }
  }

  /** Writes the nearest point, which lies inside or on the side that faces the given one. */
  void project(double x, double y, double[] out, int at) {
    double turns = (StrictMath.atan2(y, x) - angle) / (2 * Math.PI);
    int side = Math.floorMod((int) Math.floor(turns * normalX.length), normalX.length);
    double outward = Math.min(apothem, x * normalX[side] + y * normalY[side]);
    double along = Math.max(-halfSide, Math.min(halfSide, y * normalX[side] - x * normalY[side]));
    out[at] = outward * normalX[side] - along * normalY[side];
    out[at + 1] = outward * normalY[side] + along * normalX[side];
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    return (memory, arguments, result) ->
        project(memory[arguments[0]], memory[arguments[0] + 1], memory, result);
  }
}
