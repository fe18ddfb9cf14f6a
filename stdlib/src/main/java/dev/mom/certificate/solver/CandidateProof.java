package dev.mom.certificate.solver;

import java.util.Arrays;

/**
 * What the solver offers as a proof. Nothing may rest on it until it is checked.
 *
 * @param level the rate, or the weight of the errors' energy
 * @param weight the weight of f - f*
 * @param matrix the Lyapunov function's quadratic part
 * @param values its weights for function values
 * @param decrease the multipliers that show that it falls
 * @param positive the multipliers that show that it is not negative
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on whole, and never compared.
public record CandidateProof(
    double level,
    double weight,
    double[][] matrix,
    double[] values,
    double[] decrease,
    double[] positive) {
  /**
   * Reads the unknowns in order: the lower triangle of a matrix with {@code order} rows, and then
   * three lists of the given lengths.
   */
  public static CandidateProof of(
      double level,
      double weight,
      double[] unknowns,
      int order,
      int values,
      int decrease,
      int positive) {
    double[][] matrix = new double[order][order];
    int at = 0;
    for (int i = 0; i < order; i++) {
      for (int j = 0; j <= i; j++) {
        matrix[i][j] = unknowns[at++];
        matrix[j][i] = matrix[i][j];
      }
    }
    int multipliers = at + values;
    return new CandidateProof(
        level,
        weight,
        matrix,
        Arrays.copyOfRange(unknowns, at, multipliers),
        Arrays.copyOfRange(unknowns, multipliers, multipliers + decrease),
        Arrays.copyOfRange(unknowns, multipliers + decrease, multipliers + decrease + positive));
  }
}
