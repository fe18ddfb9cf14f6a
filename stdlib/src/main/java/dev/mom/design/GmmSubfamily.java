package dev.mom.design;

/** The four classic families within the generalized momentum method. */
public enum GmmSubfamily {
  GD(1),
  HEAVY_BALL(2),
  NESTEROV(2),
  GMM(3);

  final int size;

  GmmSubfamily(int size) {
    this.size = size;
  }

  /** The least 1 / (1 - rate) of any member. */
  double fastest(double kappa) {
    return switch (this) {
      case GD -> (kappa + 1) / 2;
      case NESTEROV -> Math.sqrt(3 * kappa + 1) / 2;
      case HEAVY_BALL, GMM -> (Math.sqrt(kappa) + 1) / 2;
    };
  }
}
