package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.Premise;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.sdp.Iterate;
import dev.mom.certificate.sdp.SparseProgram;
import dev.mom.certificate.sdp.SparseSolver;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Solves a {@link ScaledProgram}. Of the N^2 inequalities between points, a proof needs few. So the
 * search starts with those between neighbours and with x*, and adds others as its worst case breaks
 * them.
 */
final class ProofSearch {
  /** The relative gap at which it stops. A smaller one would leave the exact check less margin. */
  static final double ACCURACY = 2e-7;

  /** In scaled units, a bound is found to this absolute error at best. */
  private static final double RESOLUTION = 1e-13;

  /** With no more premises than this, choosing among them saves nothing. */
  private static final int FEW = 100;

  /** The normal equations of this many unknowns take 130 MB, and ten seconds a step. */
  private static final int MOST_UNKNOWNS = 4000;

  /** A search that succeeds takes 15 to 80. */
  private static final int MOST_STEPS = 200;

  /**
   * One iterate, in the program with some rows' unknowns.
   *
   * @param error how far the cost may be from the least, as a share of it
   */
  record Candidate(List<Integer> rows, Iterate iterate, double cost, double error) {}

  private final ScaledProgram program;
  private final Budget budget;
  private final List<Candidate> candidates = new ArrayList<>();
  private List<Integer> rows;
  private final boolean grows;
  private boolean diverged;

  private ProofSearch(ScaledProgram program, List<Integer> rows, boolean grows, Budget budget) {
    this.program = program;
    this.rows = rows;
    this.grows = grows;
    this.budget = budget;
  }

  /** Searches among all premises. */
  static ProofSearch of(ScaledProgram program, Budget budget) {
    List<Integer> first =
        program.unknowns.size() <= FEW
            ? IntStream.range(0, program.unknowns.size()).boxed().toList()
            : neighbours(program, false);
    if (first.size() > MOST_UNKNOWNS) {
      throw Refusal.ofArgument(
          "steps", "on this class, so many steps need more than " + MOST_UNKNOWNS + " multipliers");
    }
    ProofSearch search = new ProofSearch(program, first, true, budget);
    search.solve(ACCURACY);
    return search;
  }

  /** Searches among some premises alone. */
  static ProofSearch among(
      ScaledProgram program, List<Integer> rows, double accuracy, Budget budget) {
    ProofSearch search = new ProofSearch(program, rows, false, budget);
    search.solve(accuracy);
    return search;
  }

  /** All rows but the inequalities between points that are neither neighbours nor x*. */
  static List<Integer> neighbours(ScaledProgram program, boolean bothWays) {
    GuaranteeClaim claim = program.premises.claim;
    OraclePath path = claim.path();
    int[] previous = new int[path.size()];
    for (int term = 0; term < path.terms().size(); term++) {
      int[] answers = path.answers(term);
      for (int i = 1; i < answers.length; i++) {
        previous[answers[i]] = answers[i - 1];
      }
    }
    List<Integer> chosen = new ArrayList<>();
    for (int k = 0; k < program.unknowns.size(); k++) {
      Premise premise = program.premises.rows.get(k).premise();
      int a = premise.a();
      int b = premise.b();
      if (!claim.hasScope(premise, Scope.PAIRS)
          || !claim.isSigned(premise)
          || a < path.hidden()
          || previous[b] == a
          || path.get(Math.max(a, b)).twin() == Math.min(a, b)
          || (b < path.hidden() && (bothWays || previous[a] == b))
          || (bothWays && previous[a] == b)) {
        chosen.add(k);
      }
    }
    return chosen;
  }

  private void solve(double accuracy) {
    SparseProgram chosen = program.with(rows);
    SparseSolver solver = new SparseSolver(chosen, Iterate.central(chosen, 1, 1), budget);
    for (int step = 0; step < MOST_STEPS && solver.step(); step++) {
      Iterate iterate = solver.iterate();
      double measure = -iterate.prices[0];
      double size = Math.abs(solver.cost()) + RESOLUTION / accuracy;
      List<Integer> broken = grows ? broken(iterate) : List.of();
      double error = Math.max(solver.gap(), Math.abs(solver.cost() - measure)) / size;
      if (!Double.isFinite(error) || measure > 1e14) {
        diverged = true;
        return;
      }
      candidates.add(new Candidate(rows, iterate, solver.cost(), error));
      if (!broken.isEmpty()) {
        solver = extended(solver, iterate, broken);
      } else if (error <= accuracy) {
        return;
      }
    }
  }

  /** The rows outside the program that the worst case breaks most. */
  private List<Integer> broken(Iterate iterate) {
    double[] surpluses = new double[program.unknowns.size()];
    BitSet outside = new BitSet();
    outside.set(0, surpluses.length);
    rows.forEach(outside::clear);
    outside.stream().forEach(k -> surpluses[k] = iterate.surplus(program.unknowns.get(k)));
    return outside.stream()
        .filter(k -> surpluses[k] < 0)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> surpluses[k]))
        .limit(Math.min(program.premises.claim.path().size(), MOST_UNKNOWNS - rows.size()))
        .toList();
  }

  private SparseSolver extended(SparseSolver solver, Iterate iterate, List<Integer> broken) {
    double centre = solver.centre();
    double[] surpluses =
        broken.stream()
            .mapToDouble(
                k -> Math.max(Math.sqrt(centre), -iterate.surplus(program.unknowns.get(k))))
            .toArray();
    double[] unknowns = Arrays.stream(surpluses).map(surplus -> centre / surplus).toArray();
    rows = Stream.concat(rows.stream(), broken.stream()).toList();
    return new SparseSolver(program.with(rows), iterate.extended(unknowns, surpluses), budget);
  }

  /** The iterates, with the most accurate first. */
  List<Candidate> candidates() {
    return candidates.stream().sorted(Comparator.comparingDouble(Candidate::error)).toList();
  }

  /** Whether the worst case grew without limit. */
  boolean diverged() {
    return diverged;
  }
}
