package dev.mom.design;

/** An outcome as one number with no units: the objective, plus a penalty for missed constraints. */
final class MeritFunction {
  /** Most objectives gain a few percent for each percent by which a limit is missed. */
  static final double FIRST_WEIGHT = 4;

  /**
   * Puts every outcome with an infinite number above all finite merits, which grow as logarithms.
   */
  private static final double ABOVE_ALL_FINITE = 1e100;

  private final BestFeasible board;
  private final double unit;
  private final double weight;
  private final double softness;

  /**
   * Objectives are measured against that of a typical outcome.
   *
   * @param softness below this, the penalty for a miss is quadratic
   */
  MeritFunction(BestFeasible board, Outcome typical, double weight, double softness) {
    this.softness = softness;
    this.board = board;
    this.weight = weight;
    double size = Math.abs(typical.objective());
    unit = size > 0 && Double.isFinite(size) ? size : 1;
  }

  static double ofInfinite(Outcome outcome) {
    return ABOVE_ALL_FINITE * (1 + outcome.distress());
  }

  double of(Outcome outcome) {
    if (!outcome.isFinite()) {
      return ofInfinite(outcome);
    }
    // An objective that grows without bound must not outrun the penalty.
    double ratio = Math.max(outcome.objective() / unit, -Double.MAX_VALUE);
    double size =
        Math.abs(ratio) < 2 ? ratio : Math.copySign(2 + Math.log(Math.abs(ratio) - 1), ratio);
    double miss = board.miss(outcome);
    return miss == 0 ? size : size + weight * miss / (1 + softness / miss);
  }
}
