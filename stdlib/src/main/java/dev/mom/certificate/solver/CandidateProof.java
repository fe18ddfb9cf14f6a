package dev.mom.certificate.solver;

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
    double[] positive) {}
