package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.ShortVectors;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A linear method on functions with L = 1 and mu = {@code q}.
 *
 * @param step the rows give the next state and then each gradient's point, and the columns take the
 *     state and then each gradient
 * @param output the row that gives x from the state
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record NormalizedMethod(double q, double[][] step, double[] output) {
  /** The 2^60th power leaves only the slowest mode of any rate that a double can tell from 1. */
  private static final int SQUARINGS = 60;

  int states() {
    return output.length;
  }

  int calls() {
    return step.length - states();
  }

  double[] row(int row) {
    return step[row];
  }

  /** The slower of the rates on the quadratics with curvatures mu and L. No proof can beat it. */
  public double quadraticRate() {
    return Math.max(spectralRadius(loop(q)), spectralRadius(loop(1)));
  }

  /** The step of the state on a quadratic. */
  DMatrixRMaj loop(double curvature) {
    double[][] inputs = new double[step.length][states()];
    for (int i = 0; i < step.length; i++) {
      inputs[i] =
          i < states()
              ? ShortVectors.unit(states(), i)
              : ShortVectors.times(curvature, ShortVectors.combination(inputs, step[i]));
    }
    double[][] next = new double[states()][];
    Arrays.setAll(next, i -> ShortVectors.combination(inputs, step[i]));
    return new DMatrixRMaj(next);
  }

  /** By Gelfand's formula, which the states' units do not disturb. */
  private static double spectralRadius(DMatrixRMaj matrix) {
    DMatrixRMaj power = matrix;
    double logarithm = 0;
    for (int k = 0; k < SQUARINGS; k++) {
      double size = CommonOps_DDRM.elementMaxAbs(power);
      if (size == 0) {
        return 0;
      }
      logarithm += Math.scalb(StrictMath.log(size), -k);
      CommonOps_DDRM.divide(power, size);
      power = CommonOps_DDRM.mult(power, power, null);
    }
    return StrictMath.exp(logarithm);
  }
}
