package dev.mom.analysis.linear;

import dev.mom.work.Refusal;

/** The range of eigenvalues in which 32-digit arithmetic keeps its digits. */
public final class EigenvalueLimits {
  /** Its products overflow near 1e300, and its last 16 digits underflow near 1e-292. */
  private static final double LARGEST = 1e280;

  private EigenvalueLimits() {}

  /** Refuses an eigenvalue that is not 0, if it or a step of 1 over it is out of range. */
  public static void requireInRange(double eigenvalue) {
    if (eigenvalue > LARGEST || (eigenvalue > 0 && eigenvalue < 1 / LARGEST)) {
      throw new Refusal(
          "this measure needs the problem's curvatures to lie between 1e-280 and 1e280",
          "state the problem in other units");
    }
  }
}
