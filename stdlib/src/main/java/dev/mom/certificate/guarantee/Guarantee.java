package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.GuaranteeProof;
import dev.mom.certificate.guarantee.ProofSearch.Candidate;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The least bound of a claim, its proof and its worst case. Each is found on first need, and kept.
 */
public final class Guarantee {
  /**
   * If the most accurate iterates have no margin, an earlier one may. Each try is an exact check.
   */
  private static final int MOST_CHECKS = 8;

  /** An estimate is of use only if the solver came this near the least bound. */
  private static final double ROUGH = 1e-4;

  /** A proof that the exact check has passed, and the bound that it gave. */
  public record Proved(double bound, GuaranteeProof proof) {}

  private record Search(ScaledProgram program, List<Candidate> candidates, boolean unbounded) {}

  private final GuaranteeClaim claim;
  private final Lazy<Search> search = new Lazy<>(this::search);
  private final Lazy<Optional<Proved>> proved = new Lazy<>(this::prove);

  public Guarantee(GuaranteeClaim claim) {
    this.claim = claim;
  }

  public GuaranteeClaim claim() {
    return claim;
  }

  /** The proved bound. It is infinite where there is no bound, and empty where none was proved. */
  public OptionalDouble bound(Budget budget) {
    Optional<Proved> found = proved.get(budget);
    if (found.isPresent()) {
      return OptionalDouble.of(found.get().bound);
    }
    return search.get(budget).unbounded
        ? OptionalDouble.of(Double.POSITIVE_INFINITY)
        : OptionalDouble.empty();
  }

  /** The solver's own answer, with no exact check. Empty if it did not converge. */
  public Optional<BoundEstimate> estimate(Budget budget) {
    Search done = search.get(budget);
    return done.candidates.stream()
        .findFirst()
        .filter(best -> best.error() < ROUGH)
        .map(best -> new BoundEstimate(done.program, best));
  }

  private Search search(Budget budget) {
    ReducedPremises premises = new ReducedPremises(claim, budget);
    ScaledProgram program = new ScaledProgram(premises, budget);
    if (premises.isUnbounded()) {
      return new Search(program, List.of(), true);
    }
    ProofSearch all = ProofSearch.of(program, budget);
    return new Search(
        program, all.candidates().stream().limit(MOST_CHECKS).toList(), all.diverged());
  }

  private Optional<Proved> prove(Budget budget) {
    Search done = search.get(budget);
    return firstProved(done.program, done.candidates, budget);
  }

  private Optional<Proved> firstProved(
      ScaledProgram program, List<Candidate> candidates, Budget budget) {
    return candidates.stream().flatMap(each -> check(program, each, budget).stream()).findFirst();
  }

  private Optional<Proved> check(ScaledProgram program, Candidate candidate, Budget budget) {
    try {
      GuaranteeProof proof = ExactMultipliers.of(program, candidate, budget);
      return Optional.of(new Proved(proof.check(claim, budget), proof));
    } catch (Refusal failed) {
      return Optional.empty();
    }
  }
}
