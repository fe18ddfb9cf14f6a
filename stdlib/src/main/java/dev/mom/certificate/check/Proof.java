package dev.mom.certificate.check;

/**
 * A Lyapunov function V, and the multipliers that show its two inequalities.
 *
 * @param memory how many past steps V reads, or past periods of a periodic method
 * @param basis the map from the method's state to the coordinates that V reads
 * @param level for a rate, the rate; for a gain, the weight of the errors' energy
 * @param weight the weight of f - f*, unless this proves a rate
 * @param matrix V's quadratic part
 * @param values V's weights for function values
 * @param decrease the multipliers that show that V falls
 * @param positive the multipliers that show that V is not negative
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record Proof(
    int memory,
    double[][] basis,
    double level,
    double weight,
    double[][] matrix,
    double[] values,
    double[] decrease,
    double[] positive) {
  /** The most gradients in the steps that a proof spans. The work grows as its sixth power. */
  public static final int MOST_GRADIENTS = 8;

  /** The same for a proof with no memory, which spans one period and is several times smaller. */
  public static final int MOST_GRADIENTS_IN_A_PERIOD = 16;

  static final String MEMORY_RULE =
      "its memory must be at least 1, and span at most " + MOST_GRADIENTS + " gradients";

  boolean hasMemoryFor(Recurrence method) {
    return memory == 0
        ? method.period() > 1
        : memory >= 1 && memory < MOST_GRADIENTS / method.calls();
  }
}
