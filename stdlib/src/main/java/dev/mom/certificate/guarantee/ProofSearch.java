package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.GuaranteeProof;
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
import java.util.Optional;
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

  /** An inequality that is broken by this share of the cost cannot move it by the accuracy. */
  private static final double NEGLIGIBLE = ACCURACY / 50;

  /** In scaled units, a bound is found to this absolute error at best. */
  private static final double RESOLUTION = 1e-13;

  /** A cost below this is a difference of far larger terms, and leaves the check no margin. */
  private static final double SMALL = 1e-5;

  /** At a larger relative gap, no part of the worst case has yet shrunk far below its due size. */
  private static final double CENTRAL = 1e-3;

  /** With no more premises than this, choosing among them saves nothing. */
  private static final int FEW = 100;

  /**
   * The start's size in each attempt, and its dual's. A start well above the solution is safe and
   * takes a few more steps. The later ones are for methods that diverge, whose bounds are huge.
   */
  private static final double[][] STARTS = {{30, 1}, {1e3, 1e2}, {1e7, 1e7}, {1e12, 1e12}};

  /** The first attempt adds rows only below this relative gap, as earlier iterates break many. */
  private static final double ROUGHLY_SOLVED = 0.3;

  /** A program that is not roughly solved after so many steps may lack rows that it needs. */
  private static final int PATIENCE = 20;

  /** A worst case this many times its start has no limit that doubles could find. */
  private static final double DIVERGED = 1e14;

  /** A search that succeeds takes 15 to 80. */
  private static final int MOST_STEPS = 200;

  /**
   * One iterate, in the program with some rows' unknowns.
   *
   * @param error how far the cost may be from the least, as a share of it
   */
  record Candidate(List<Integer> rows, Iterate iterate, double cost, double error) {
    /** The rows whose multipliers do not tend to 0. */
    List<Integer> active() {
      return IntStream.range(0, rows.size())
          .filter(k -> iterate.surpluses[k] == 0 || iterate.unknowns[k] > iterate.surpluses[k])
          .mapToObj(rows::get)
          .sorted()
          .toList();
    }
  }

  private final ScaledProgram program;
  private final Budget budget;
  private final List<Candidate> candidates = new ArrayList<>();
  private List<Integer> rows;
  private final boolean grows;

  /** What some function is known to reach. No further row can take the cost below it. */
  private double reached = Double.NEGATIVE_INFINITY;

  private boolean diverged;
  private boolean solved;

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
            : neighbours(program, true);
    if (first.size() > GuaranteeProof.MOST_MULTIPLIERS) {
      throw Refusal.ofArgument(
          "steps",
          "on this class, so many steps need more than "
              + GuaranteeProof.MOST_MULTIPLIERS
              + " multipliers");
    }
    ProofSearch search = new ProofSearch(program, first, true, budget);
    if (first.size() < program.unknowns.size()) {
      WorstParabola.of(program.premises.claim, budget)
          .ifPresent(found -> search.reached = found.reached() / program.unit());
    }
    for (int attempt = 0;
        attempt < STARTS.length && !search.solve(attempt) && !search.isSmall();
        attempt++) {
      budget.poll();
    }
    return search;
  }

  /** Searches among some premises alone. */
  static ProofSearch among(ScaledProgram program, List<Integer> rows, Budget budget) {
    ProofSearch search = new ProofSearch(program, rows, false, budget);
    search.solve(0);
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
          || (bothWays && b < path.hidden())
          || (bothWays && previous[a] == b)) {
        chosen.add(k);
      }
    }
    return chosen;
  }

  /** Whether it reached the accuracy. */
  private boolean solve(int attempt) {
    SparseProgram chosen = program.with(rows);
    double[] start = STARTS[attempt];
    SparseSolver solver =
        new SparseSolver(chosen, Iterate.central(chosen, start[0], start[1]), budget);
    boolean accurate = false;
    // Until one full step is taken, the multipliers miss their constraints by about their margin.
    for (int step = 0;
        step < MOST_STEPS && (accurate ? solver.recentre() : solver.step());
        step++) {
      Iterate iterate = solver.iterate();
      double measure = -iterate.prices[0];
      double size = Math.abs(solver.cost()) + RESOLUTION / ACCURACY;
      double error = Math.max(solver.gap(), Math.abs(solver.cost() - measure)) / size;
      diverged = measure > DIVERGED * start[1];
      if (diverged || !Double.isFinite(error)) {
        return false;
      }
      boolean looks = grows && (attempt > 0 || step > PATIENCE || error < ROUGHLY_SOLVED);
      boolean mayBeTight =
          attempt == 0 && measure <= reached + ACCURACY * size && step <= 2 * PATIENCE;
      List<Integer> broken = looks && !mayBeTight ? broken(iterate, NEGLIGIBLE * size) : List.of();
      accurate = error <= ACCURACY && broken.isEmpty();
      candidates.add(new Candidate(rows, iterate, solver.cost(), error));
      if (!broken.isEmpty()) {
        solver = extended(solver, iterate, broken);
      } else if (accurate && solver.isFeasible()) {
        solved = true;
        return true;
      }
    }
    return false;
  }

  /** The rows outside the program that the worst case breaks most. */
  private List<Integer> broken(Iterate iterate, double tolerance) {
    double[] surpluses = new double[program.unknowns.size()];
    BitSet outside = new BitSet();
    outside.set(0, surpluses.length);
    rows.forEach(outside::clear);
    outside.stream().forEach(k -> surpluses[k] = iterate.surplus(program.unknowns.get(k)));
    return outside.stream()
        .filter(k -> surpluses[k] < -tolerance)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> surpluses[k]))
        .limit(
            Math.min(
                program.premises.claim.path().size(),
                GuaranteeProof.MOST_MULTIPLIERS - rows.size()))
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

  /** The iterates worth checking, with the best first. Each has twice the error of the last. */
  List<Candidate> candidates() {
    List<Candidate> chosen = new ArrayList<>();
    if (solved) {
      chosen.add(candidates.get(candidates.size() - 1));
    }
    for (Candidate each :
        candidates.stream().sorted(Comparator.comparingDouble(Candidate::error)).toList()) {
      if (chosen.isEmpty() || each.error > 2 * chosen.get(chosen.size() - 1).error) {
        chosen.add(each);
      }
    }
    return chosen;
  }

  /** Whether it found the least cost, and that is large enough to be resolved. */
  boolean isResolved() {
    return solved && !isSmall();
  }

  private boolean isSmall() {
    Candidate last = candidates.isEmpty() ? null : candidates.get(candidates.size() - 1);
    return last != null && Math.abs(last.cost) < SMALL && Math.abs(last.iterate.prices[0]) < SMALL;
  }

  /** The iterate of least cost among those that are still far from the cones' boundary. */
  Optional<Candidate> lastCentral() {
    return candidates.stream()
        .filter(each -> each.error > CENTRAL && each.cost > SMALL / 100)
        .min(Comparator.comparingDouble(Candidate::cost));
  }

  /** Whether the worst case grew without limit. */
  boolean diverged() {
    return diverged;
  }
}
