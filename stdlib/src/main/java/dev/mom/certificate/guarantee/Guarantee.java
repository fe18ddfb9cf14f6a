package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.GuaranteeProof;
import dev.mom.certificate.guarantee.ProofSearch.Candidate;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The least bound of a claim, its proof and its worst case. Each is found on first need, and kept.
 */
public final class Guarantee {
  /**
   * If the most accurate iterates have no margin, an earlier one may. Each try is an exact check.
   */
  private static final int MOST_CHECKS = 8;

  /** Each search in fitted units resolves a bound some ten digits smaller. */
  private static final int MOST_SEARCHES = 4;

  /** An estimate is of use only if the solver came this near the least bound. */
  private static final double ROUGH = 1e-4;

  /** A shorter proof may give a bound that is larger by this share. */
  private static final double SHORTNESS_COSTS = 5e-7;

  /** A proof that the exact check has passed, and the bound that it gave. */
  public record Proved(double bound, GuaranteeProof proof) {}

  private record Search(ScaledProgram program, List<Candidate> candidates) {}

  private final GuaranteeClaim claim;
  private final Lazy<List<Search>> searches = new Lazy<>(this::search);
  private final Lazy<Optional<Proved>> proved = new Lazy<>(this::prove);
  private final Lazy<Optional<Proved>> shortProof = new Lazy<>(this::shorten);
  private final Lazy<Optional<WorstCase>> worst = new Lazy<>(this::findWorst);

  public Guarantee(GuaranteeClaim claim) {
    this.claim = claim;
  }

  public GuaranteeClaim claim() {
    return claim;
  }

  /**
   * The proved bound, or empty. It is infinite only where exact signs made a search needless, as a
   * search that diverges cannot tell a huge bound from none.
   */
  public OptionalDouble bound(Budget budget) {
    Optional<Proved> found = proved.get(budget);
    if (found.isPresent()) {
      return OptionalDouble.of(found.get().bound);
    }
    return searches.get(budget).isEmpty()
        ? OptionalDouble.of(Double.POSITIVE_INFINITY)
        : OptionalDouble.empty();
  }

  /** The solver's own answer, with no exact check. Empty if it did not converge. */
  public Optional<BoundEstimate> estimate(Budget budget) {
    return converged(budget).map(done -> new BoundEstimate(done.program, done.candidates.get(0)));
  }

  /** The proof behind {@link #bound}. */
  public Optional<Proved> proved(Budget budget) {
    return proved.get(budget);
  }

  /** A proof of nearly the same bound, with as few inequalities as were found to do. */
  public Optional<Proved> shortProof(Budget budget) {
    return shortProof.get(budget);
  }

  /** A function that nearly reaches the bound. Every class of the claim must be the library's. */
  public Optional<WorstCase> worst(Budget budget) {
    return worst.get(budget);
  }

  /**
   * What a run on {@link #worst} reaches. Without such a function, it is the measure at the
   * solver's points, which meet the class's inequalities up to rounding.
   */
  public OptionalDouble attained(boolean isInLibrary, Budget budget) {
    Optional<WorstCase> found = isInLibrary ? worst(budget) : Optional.empty();
    return found
        .map(WorstCase::reached)
        .or(() -> estimate(budget).map(BoundEstimate::measure))
        .stream()
        .mapToDouble(Double::doubleValue)
        .findAny();
  }

  private Optional<Proved> shorten(Budget budget) {
    return proved(budget)
        .map(full -> converged(budget).flatMap(done -> shorter(done, full, budget)).orElse(full));
  }

  private Optional<Proved> shorter(Search done, Proved full, Budget budget) {
    return Stream.of(ProofSearch.neighbours(done.program, false), done.candidates.get(0).active())
        .filter(rows -> rows.size() < full.proof.multipliers().size())
        .sorted(Comparator.comparingInt(List::size))
        .map(rows -> ProofSearch.among(done.program, rows, budget).candidates())
        .flatMap(candidates -> firstProved(done.program, candidates, budget).stream())
        .filter(found -> found.bound <= full.bound + SHORTNESS_COSTS * Math.abs(full.bound))
        .findFirst();
  }

  private Optional<WorstCase> findWorst(Budget budget) {
    return converged(budget)
        .flatMap(
            done -> WorstCaseSearch.find(done.program, estimate(budget).orElseThrow(), budget));
  }

  private List<Search> search(Budget budget) {
    return ReducedPremises.of(claim, budget).stream()
        .flatMap(premises -> searchAmong(premises, budget).stream())
        .toList();
  }

  /**
   * Searches again in fitted units for as long as the bound is not resolved. The last comes first.
   */
  private List<Search> searchAmong(ReducedPremises premises, Budget budget) {
    List<Search> done = new ArrayList<>();
    Optional<ProgramUnits> units =
        premises.isUnbounded() ? Optional.empty() : Optional.of(new ProgramUnits(premises));
    while (units.isPresent() && done.size() < MOST_SEARCHES) {
      ScaledProgram program = new ScaledProgram(premises, units.get(), budget);
      ProofSearch search = ProofSearch.of(program, budget);
      done.add(0, new Search(program, search.candidates()));
      units =
          search.isResolved() || search.diverged()
              ? Optional.empty()
              : search.lastCentral().flatMap(rough -> fitted(program, rough));
    }
    return done;
  }

  private static Optional<ProgramUnits> fitted(ScaledProgram program, Candidate rough) {
    return program.units.fittedTo(
        rough.iterate().duals[0], program.values(rough.iterate()), rough.cost() * program.unit());
  }

  /** The latest search that converged. One among fewer premises may overstate the worst case. */
  private Optional<Search> converged(Budget budget) {
    List<Search> all = searches.get(budget);
    return all.stream()
        .filter(each -> each.program.premises == all.get(0).program.premises)
        .filter(each -> !each.candidates.isEmpty() && each.candidates.get(0).error() < ROUGH)
        .findFirst();
  }

  private Optional<Proved> prove(Budget budget) {
    return searches.get(budget).stream()
        .flatMap(each -> firstProved(each.program, each.candidates, budget).stream())
        .min(Comparator.comparingDouble(Proved::bound));
  }

  private Optional<Proved> firstProved(
      ScaledProgram program, List<Candidate> candidates, Budget budget) {
    return candidates.stream()
        .limit(MOST_CHECKS)
        .flatMap(each -> check(program, each, budget).stream())
        .findFirst();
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
