package dev.mom.certificate;

import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.Checker;
import dev.mom.certificate.check.Claim;
import dev.mom.certificate.check.Proof;
import dev.mom.certificate.check.ProofAssumptions;
import dev.mom.certificate.solver.BoundSearch;
import dev.mom.certificate.solver.CandidateProof;
import dev.mom.certificate.solver.NormalizedMethod;
import dev.mom.certificate.solver.RateSearch;
import dev.mom.certificate.solver.StateBasis;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Asks the solver for candidates, and keeps the best that the exact checker passes. */
final class Prover {
  private final ProofAssumptions setting;
  private final int memory;
  private final double[][] basis;
  private final NormalizedMethod plant;

  private Prover(ExactMethod method, ProofAssumptions setting, int memory, double[][] basis) {
    this.setting = setting;
    this.memory = memory;
    this.basis = basis;
    plant = method.plant(RationalMatrix.of(basis), setting.mu(), setting.smoothness());
  }

  /** Empty where the method does not even converge on quadratics. */
  static Optional<Prover> of(ExactMethod method, ProofAssumptions setting, int memory) {
    RationalMatrix differences = method.differences();
    return StateBasis.whitening(method.plant(differences, setting.mu(), setting.smoothness()))
        .map(whitening -> RationalMatrix.of(whitening).times(differences).rounded())
        .map(basis -> new Prover(method, setting, memory, basis));
  }

  Optional<Bound> prove(Claim claim, Budget budget) {
    return switch (claim) {
      case RATE ->
          new RateSearch(plant, memory, setting.relativeError(), budget)
              .best(found -> checked(claim, found, budget));
      case MEAN_GAP -> firstValid(claim, search(budget).meanGap(), budget);
      case GAIN -> firstValid(claim, search(budget).gain(), budget);
    };
  }

  /** A proof of about this gain, whose Lyapunov function costs least at these prices. */
  Optional<Bound> cheapest(double gain, double[][] matrixPrices, double valuePrice, Budget budget) {
    List<CandidateProof> candidates =
        search(budget).cheapest(gain * setting.boundUnit(), matrixPrices, valuePrice);
    return firstValid(Claim.GAIN, candidates, budget);
  }

  private BoundSearch search(Budget budget) {
    return new BoundSearch(
        plant, memory, BoundSearch.Target.valueOf(setting.measure().name()), budget);
  }

  private Optional<Bound> firstValid(Claim claim, List<CandidateProof> candidates, Budget budget) {
    return candidates.stream().flatMap(found -> checked(claim, found, budget).stream()).findFirst();
  }

  private Optional<Bound> checked(Claim claim, CandidateProof found, Budget budget) {
    return checked(found, memory, basis, proof -> Checker.bound(setting, claim, proof, budget));
  }

  /** The candidate with the bound that a checker gives for it, unless the checker refuses. */
  static Optional<Bound> checked(
      CandidateProof found, int memory, double[][] basis, ToDoubleFunction<Proof> checker) {
    Proof proof =
        new Proof(
            memory,
            basis,
            found.level(),
            found.weight(),
            found.matrix(),
            found.values(),
            found.decrease(),
            found.positive());
    try {
      return Optional.of(new Bound(checker.applyAsDouble(proof), proof));
    } catch (Refusal spoiledByRounding) {
      return Optional.empty();
    }
  }
}
