package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.Premise;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A claim's least bound as the solver found it, with no exact check. It may lie a little below the
 * truth, so it serves a search for a good method, and is never reported.
 */
public final class BoundEstimate {
  private final double bound;
  private final Map<Premise, Double> multipliers = new LinkedHashMap<>();
  final double[] values;
  final double[][] gram;

  BoundEstimate(ScaledProgram program, ProofSearch.Candidate candidate) {
    bound = candidate.cost() * program.unit();
    for (int k = 0; k < candidate.rows().size(); k++) {
      int row = candidate.rows().get(k);
      multipliers.put(
          program.premises.rows.get(row).premise(),
          program.multiplier(row, candidate.iterate().unknowns[k]));
    }
    values = program.values(candidate.iterate());
    gram = program.gram(candidate.iterate());
  }

  double measure() {
    return values[values.length - 1];
  }

  public double bound() {
    return bound;
  }

  /**
   * The measure plus the weighted premises of another claim, at this worst case. For a claim that
   * differs only in its coefficients, this changes as the least bound does, to first order. So its
   * differences give the bound's gradient with no further solve.
   */
  public double lagrangian(GuaranteeClaim nearby) {
    double sum = measure();
    for (Map.Entry<Premise, Double> entry : multipliers.entrySet()) {
      sum += entry.getValue() * nearby.form(entry.getKey()).evaluate(values, gram);
    }
    return sum;
  }
}
