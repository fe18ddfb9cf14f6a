package dev.mom.certificate;

import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.ClassAssumptions;
import dev.mom.certificate.check.ClassChecker;
import dev.mom.certificate.check.ClassSteps;
import dev.mom.certificate.check.ClassSteps.Origin;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.certificate.solver.BoundSearch;
import dev.mom.certificate.solver.RateSearch;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Proves a rate, and its constant, from the inequalities of a class. */
record ClassProver(ExactMethod method, ClassAssumptions setting, int memory) {
  /** A share of a rate's distance from 1 that is well above the tolerance of its search. */
  private static final double SLOWER = 1e-2;

  /** Where the class has no rate towards a given x*, a run may still have one towards its limit. */
  Optional<Bound> rate(Budget budget) {
    Optional<Bound> rate = rate(Origin.ANY_STATE, budget);
    return rate.isPresent() || memory == 0 ? rate : rate(Origin.ANY_MINIMIZER, budget);
  }

  private Optional<Bound> rate(Origin origin, Budget budget) {
    ClassChecker checker = new ClassChecker(setting, memory, origin, budget);
    ProofUnits units = new ProofUnits(method, setting.terms().get(0), origin);
    ClassProgram program =
        new ClassProgram(List.of(checker.falling, checker.positive), units, memory, budget);
    return new RateSearch(program, 0, budget)
        .best(found -> Prover.checked(found, memory, units.basis(), checker::rate));
  }

  /** The least C with |x[k] - x*| <= C rate^k |x[0] - x*| that a Lyapunov function shows. */
  OptionalDouble constant(double rate, Budget budget) {
    if (!method.startsAtRest || !setting.method().restFollowsFromX()) {
      return OptionalDouble.empty();
    }
    ClassChecker checker = new ClassChecker(setting, memory, Origin.ANY_STATE, budget);
    ClassSteps starting = checker.starting();
    ProofUnits units = new ProofUnits(method, setting.terms().get(0), Origin.ANY_STATE);
    ClassProgram program =
        new ClassProgram(
            List.of(checker.falling, checker.positive, starting), units, memory, budget);
    // The least rate leaves almost no margin, and a slightly slower one shows the entries' sizes.
    double[][] slower = program.columnsWithBounds(rate + SLOWER * (1 - rate));
    double[][] columns =
        RateSearch.equalized(program.layout(), program.columnsWithBounds(rate), slower, budget);
    int upper = columns.length - 2;
    double[] prices = ShortVectors.unit(upper + 1, upper);
    return BoundSearch.minimize(program, columns, prices, x -> x[upper], budget).stream()
        .flatMap(
            found ->
                Prover.checked(
                    found, memory, units.basis(), proof -> checker.constant(proof, rate, starting))
                    .stream())
        .mapToDouble(Bound::value)
        .findFirst();
  }
}
