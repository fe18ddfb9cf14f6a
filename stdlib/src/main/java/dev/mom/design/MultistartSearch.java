package dev.mom.design;

import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.random.HaltonSequenceGenerator;
import org.jspecify.annotations.Nullable;

/** One goal on one space: samples all over, then local searches from the best of them. */
final class MultistartSearch {
  /** Local searches from several starts are compared at this accuracy. */
  private static final double ROUGH = 1e-4;

  /**
   * The first simplex's size, as a share of the cube: from a sample, from a rough optimum, and from
   * the optimum of a neighbouring speed.
   */
  private static final double WIDE_STEP = 0.15;

  private static final double NARROW_STEP = 0.02;
  private static final double SHORT_STEP = 0.004;

  /** The step that tests whether leaving a face of the cube gains anything. */
  private static final double OFF_THE_FACE = 1e-4;

  /** Starts that differ by less than this in every coordinate would find the same optimum. */
  private static final double APART = 0.2;

  /** The cube's corners are sampled up to this dimension, as their number doubles with each. */
  private static final int MOST_CORNER_COORDINATES = 6;

  final SearchSpace space;
  final BestFeasible board = new BestFeasible();

  /** Whether almost no sample meets the constraints, as where one of them is an equality. */
  boolean isRarelyFeasible;

  private final Goal goal;
  private final SearchEffort effort;
  private final Budget budget;

  /** The equalities that each point of a local search is first moved onto, if there are any. */
  private @Nullable EqualityProjection equalities;

  MultistartSearch(SearchSpace space, Goal goal, SearchEffort effort, Budget budget) {
    this.space = space;
    this.goal = goal;
    this.effort = effort;
    this.budget = budget;
  }

  Trial trial(double[] point) {
    budget.poll();
    double[] parameters = space.at(point);
    return parameters == null ? new Trial(point, point, Outcome.REFUSED) : trial(point, parameters);
  }

  /** Tries parameters that need not be those of the point. */
  Trial trial(double[] point, double[] parameters) {
    Trial trial = new Trial(point, parameters, goal.at(parameters));
    board.enter(trial);
    return trial;
  }

  /** Tries a point of all space, folded onto the cube and moved to where the equalities hold. */
  Trial trialOnEqualities(double[] free) {
    return equalities == null ? trial(SimplexSearch.folded(free)) : equalities.near(free);
  }

  /** Searches the whole space, from these points too. */
  void searchGlobally(List<double[]> hints) {
    List<Trial> samples = new ArrayList<>();
    for (double[] point : samples()) {
      samples.add(trial(point));
    }
    board.calibrate(samples);
    EqualityProjection equal = new EqualityProjection(samples, this::trial, board);
    // Moving a point onto the equalities takes about ten trials. Where trials are slow, a single
    // equality is left to the penalty.
    if (equal.count() > (effort.isExact() ? 0 : 1)) {
      equalities = equal;
      samples.replaceAll(sample -> trialOnEqualities(SimplexSearch.unfolded(sample.point())));
    }
    isRarelyFeasible =
        samples.stream().filter(it -> board.miss(it.outcome()) == 0).count() < samples.size() / 50;
    List<Trial> starts = bestApart(samples);
    for (double[] hint : hints) {
      starts.add(trial(hint));
    }
    List<Trial> ends = new ArrayList<>();
    double rough = Math.max(ROUGH, 100 * effort.tolerance());
    for (Trial start : starts) {
      ends.add(new SimplexSearch(this, start).run(WIDE_STEP, rough, 1));
    }
    // Two rough searches can end in the wrong order, so a thorough one follows up both.
    List<Trial> finalists = bestApart(ends);
    for (Trial end : finalists.subList(0, Math.min(finalists.size(), 1 + effort.starts() / 4))) {
      Trial found = near(end);
      if (equal.count() > 0) {
        // A rough search ends further from an equality than is promised.
        equal.near(SimplexSearch.unfolded(found.point()));
      }
    }
  }

  /** Searches around a trial. */
  Trial near(Trial start) {
    return new SimplexSearch(this, start).run(NARROW_STEP, effort.tolerance(), effort.patience());
  }

  /**
   * Searches from the optimum of a similar goal. That usually stays on its face of the cube, where
   * a search is much shorter. The face is left if a small step off it gains anything.
   */
  void follow(double[] optimum) {
    CubeFace face = new CubeFace(space, optimum);
    MultistartSearch onFace = new MultistartSearch(face, goal, effort, budget);
    Trial start = onFace.trial(face.anchor());
    Trial end =
        face.size() == 0
            ? start
            : new SimplexSearch(onFace, start).run(SHORT_STEP, effort.tolerance(), 1);
    Trial found = trial(face.lifted(end.point()));
    boolean stays =
        found.outcome().isFinite() && board.miss(found.outcome()) <= BestFeasible.TOLERANCE;
    for (int i = 0; i < optimum.length && stays; i++) {
      double[] point = found.point().clone();
      if (point[i] % 1 == 0) {
        point[i] = Math.abs(point[i] - OFF_THE_FACE);
        double objective = found.outcome().objective();
        stays =
            trial(point).outcome().objective()
                >= objective - effort.tolerance() * OFF_THE_FACE * Math.abs(objective);
      }
    }
    if (!stays) {
      near(found);
    }
  }

  private List<double[]> samples() {
    int size = space.size();
    List<double[]> points = new ArrayList<>();
    for (int corner = 0; size <= MOST_CORNER_COORDINATES && corner < 1 << size; corner++) {
      int bits = corner;
      double[] point = new double[size];
      Arrays.setAll(point, i -> (bits >> i) & 1);
      points.add(point);
    }
    HaltonSequenceGenerator sequence = new HaltonSequenceGenerator(size);
    for (int i = 0; i < effort.samples() * size; i++) {
      points.add(SimplexSearch.folded(sequence.nextVector()));
    }
    return points;
  }

  /** The best trials that lie apart. Those that miss a constraint take turns with the others. */
  private List<Trial> bestApart(List<Trial> trials) {
    List<Trial> strict = new ArrayList<>(trials);
    strict.sort(
        Comparator.<Trial>comparingDouble(trial -> Math.max(ROUGH, missOrDistress(trial)))
            .thenComparingDouble(trial -> trial.outcome().objective()));
    MeritFunction merit =
        new MeritFunction(board, strict.get(0).outcome(), MeritFunction.FIRST_WEIGHT, 0);
    List<Trial> lenient = new ArrayList<>(trials);
    lenient.sort(Comparator.comparingDouble(trial -> merit.of(trial.outcome())));
    List<Trial> chosen = new ArrayList<>();
    for (int i = 0; i < 2 * trials.size() && chosen.size() < effort.starts(); i++) {
      Trial next = (i % 2 == 0 ? strict : lenient).get(i / 2);
      if (chosen.stream().allMatch(other -> distance(other.point(), next.point()) > APART)) {
        chosen.add(next);
      }
    }
    return chosen;
  }

  private double missOrDistress(Trial trial) {
    Outcome outcome = trial.outcome();
    return outcome.isFinite() ? board.miss(outcome) : MeritFunction.ofInfinite(outcome);
  }

  private static double distance(double[] a, double[] b) {
    double largest = 0;
    for (int i = 0; i < a.length; i++) {
      largest = Math.max(largest, Math.abs(a[i] - b[i]));
    }
    return largest;
  }
}
