package dev.mom.certificate.check.guarantee;

import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * A multiplier for some of a claim's premises. Their weighted sum is at least 0. It proves a bound
 * if that sum is the bound, less the measure, less a positive semidefinite form in the vectors.
 */
public record GuaranteeProof(Map<Premise, Rational> multipliers) {
  /** The normal equations of this many take 130 MB, and some seconds a step. */
  public static final int MOST_MULTIPLIERS = 4000;

  /** The bound that it proves, rounded up. Refuses a proof that fails. */
  public double check(GuaranteeClaim claim, Budget budget) {
    require(
        new HashSet<>(claim.premises()).containsAll(multipliers.keySet()),
        "it uses an inequality that does not hold there");
    int size = claim.path().size();
    Rational[][] remainder = zeros(size);
    Map<List<Integer>, Rational[][]> matrices = new HashMap<>();
    RationalVector values = RationalVector.unit(claim.measure());
    Rational bound = Rational.ZERO;
    for (Map.Entry<Premise, Rational> entry : multipliers.entrySet()) {
      budget.poll();
      Premise premise = entry.getKey();
      Rational multiplier = entry.getValue();
      require(multiplier.signum() >= 0 || !claim.isSigned(premise), "a multiplier is negative");
      if (claim.hasScope(premise, Scope.MATRIX)) {
        List<Integer> which = List.of(claim.path().get(premise.a()).term(), premise.index());
        Rational[][] matrix = matrices.computeIfAbsent(which, unused -> zeros(size));
        matrix[premise.a()][premise.b()] = multiplier;
        matrix[premise.b()][premise.a()] = multiplier;
      }
      GramForm form = claim.form(premise);
      form.addTo(remainder, multiplier.negated());
      values = values.plus(multiplier, form.values());
      bound = bound.plus(multiplier.times(form.constant()));
    }
    require(values.isZero(), "the function values do not cancel");
    for (Rational[][] matrix : matrices.values()) {
      require(Definiteness.holds(matrix, budget), "a matrix of multipliers is not semidefinite");
    }
    require(Definiteness.holds(remainder, budget), "what remains is not a sum of squares");
    return bound.roundedUp();
  }

  private static Rational[][] zeros(int size) {
    Rational[][] matrix = new Rational[size][size];
    for (Rational[] row : matrix) {
      Arrays.fill(row, Rational.ZERO);
    }
    return matrix;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Refusal("the proof fails: " + otherwise);
    }
  }
}
