package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeProof;
import dev.mom.certificate.check.guarantee.Premise;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.guarantee.ProofSearch.Candidate;
import dev.mom.certificate.guarantee.ReducedPremises.Row;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Mends multipliers that meet their equations up to rounding, so that they meet them exactly. Each
 * equation, in a sparse elimination, corrects the multiplier that carries most of it.
 */
final class ExactMultipliers {
  /** The corrections to some multipliers, by their places, must add up to the target. */
  private static final class Equation {
    final Map<Integer, Rational> terms = new TreeMap<>();
    Rational target = Rational.ZERO;
    int pivot;

    void subtract(Rational factor, Equation other) {
      other.terms.forEach(
          (k, coefficient) -> {
            Rational rest =
                terms.getOrDefault(k, Rational.ZERO).minus(factor.times(coefficient)).reduced();
            terms.compute(k, (unused, old) -> rest.signum() == 0 ? null : rest);
          });
      target = target.minus(factor.times(other.target)).reduced();
    }

    Rational coefficient(int k) {
      return terms.getOrDefault(k, Rational.ZERO);
    }
  }

  private ExactMultipliers() {}

  static GuaranteeProof of(ScaledProgram program, Candidate candidate, Budget budget) {
    List<Row> rows = candidate.rows().stream().map(program.premises.rows::get).toList();
    double[] rounded = new double[rows.size()];
    Arrays.setAll(
        rounded, k -> program.multiplier(candidate.rows().get(k), candidate.iterate().unknowns[k]));
    Rational[] multipliers = Rational.of(rounded);
    Map<Integer, Equation> equations = new TreeMap<>();
    equations.computeIfAbsent(0, unused -> new Equation()).target = Rational.MINUS_ONE;
    for (int k = 0; k < rounded.length; k++) {
      for (Map.Entry<Integer, Rational> entry : rows.get(k).equations().entrySet()) {
        Equation equation = equations.computeIfAbsent(entry.getKey(), unused -> new Equation());
        equation.terms.put(k, entry.getValue());
        equation.target = equation.target.minus(entry.getValue().times(multipliers[k]));
      }
    }
    // An equation's multiplier can take any correction, however small it is itself.
    double[] room = new double[rounded.length];
    Arrays.setAll(
        room,
        k ->
            rows.get(k).signed()
                ? rounded[k]
                : Math.abs(rounded[k]) + program.multiplier(candidate.rows().get(k), 1));
    Rational[] corrections = solve(eliminate(equations.values(), room, budget), rounded.length);
    Map<Premise, Rational> proof = new LinkedHashMap<>();
    for (int k = 0; k < rounded.length; k++) {
      proof.put(rows.get(k).premise(), multipliers[k].plus(corrections[k]).reduced());
    }
    return new GuaranteeProof(proof);
  }

  /** The independent equations, none of which has an earlier one's pivot. */
  private static List<Equation> eliminate(
      Collection<Equation> equations, double[] room, Budget budget) {
    List<Equation> done = new ArrayList<>();
    for (Equation equation : equations) {
      budget.poll();
      for (Equation earlier : done) {
        if (equation.terms.containsKey(earlier.pivot)) {
          Rational factor =
              equation.coefficient(earlier.pivot).over(earlier.coefficient(earlier.pivot));
          equation.subtract(factor.reduced(), earlier);
        }
      }
      if (!equation.terms.isEmpty()) {
        equation.pivot =
            Collections.max(
                equation.terms.keySet(),
                Comparator.comparingDouble(
                    k -> Math.scalb(room[k], equation.coefficient(k).magnitude())));
        done.add(equation);
      }
    }
    return done;
  }

  private static Rational[] solve(List<Equation> equations, int count) {
    Rational[] corrections = new Rational[count];
    Arrays.fill(corrections, Rational.ZERO);
    for (int i = equations.size() - 1; i >= 0; i--) {
      Equation equation = equations.get(i);
      Rational rest = equation.target;
      for (Map.Entry<Integer, Rational> term : equation.terms.entrySet()) {
        rest = rest.minus(term.getValue().times(corrections[term.getKey()]));
      }
      corrections[equation.pivot] = rest.over(equation.coefficient(equation.pivot)).reduced();
    }
    return corrections;
  }
}
