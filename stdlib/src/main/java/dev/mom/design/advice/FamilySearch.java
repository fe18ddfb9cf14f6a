package dev.mom.design.advice;

import dev.mom.design.tune.EvolutionStrategy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.SobolSequenceGenerator;

/** Searches one family: its seeds and points all over its likely values, and then by CMA-ES. */
final class FamilySearch {
  /** As many trials as fill the lanes of a kernel. */
  private static final int GENERATION = 8;

  private static final int MOST_GENERATIONS = 40;

  /** Under noise, runs beyond these trials for each side do more good as further paths. */
  private static final int FIRST_TRIALS_PER_SIDE = 12;

  private static final int LATER_TRIALS_PER_SIDE = 40;

  /** CMA-ES starts with steps of this share of the distance between the first points. */
  private static final double FIRST_SPREAD = 0.35;

  /** Gives each call a number, which is lower for a better one, from so many shared paths. */
  interface Scorer {
    double[] scores(List<LibraryCall> calls, int paths);
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record ScoredPoint(double[] point, double score) {}

  private static final Comparator<ScoredPoint> BEST_FIRST =
      Comparator.comparingDouble(ScoredPoint::score);

  final MomentumFamily family;

  private final Scorer scorer;
  private final boolean noisy;
  private final int sides;
  private final int firstTrials;
  private final List<LibraryCall> contenders = new ArrayList<>();
  private ScoredPoint best;

  /**
   * Tries the first points, in about so many runs.
   *
   * @param noisy whether scores vary by chance, so that only those of one call compare
   */
  FamilySearch(MomentumFamily family, Scorer scorer, boolean noisy, double runs) {
    this.family = family;
    this.scorer = scorer;
    this.noisy = noisy;
    sides = family.sides().size();
    double wanted = noisy ? Math.min(runs, FIRST_TRIALS_PER_SIDE * sides) : runs;
    firstTrials = GENERATION * Math.max(2, (int) Math.ceil(wanted / GENERATION));
    best = ranked(scored(firstPoints(), runs / firstTrials)).get(0);
    contenders.add(family.at(best.point));
  }

  /** The likely best tuning. */
  LibraryCall best() {
    return contenders.get(0);
  }

  /** That one, and any that luck may have ranked below it. */
  List<LibraryCall> contenders() {
    return contenders;
  }

  /** Goes on from the best point, in about so many runs. */
  FamilySearch refine(double runs) {
    double trials = noisy ? Math.min(runs, LATER_TRIALS_PER_SIDE * sides) : runs;
    int population = GENERATION * (int) Math.ceil(trials / (GENERATION * MOST_GENERATIONS));
    double[] steps = new double[sides];
    Arrays.setAll(steps, i -> FIRST_SPREAD * widthOf(i) / Math.pow(firstTrials, 1.0 / sides));
    EvolutionStrategy strategy = new EvolutionStrategy(best.point, steps, population, 0);
    List<double[]> centres = new ArrayList<>();
    for (int done = 0; done < trials; done += population) {
      List<ScoredPoint> generation = scored(strategy.ask(), runs / trials);
      if (generation.isEmpty()) {
        break;
      }
      strategy.tell(generation, BEST_FIRST);
      List<ScoredPoint> ranked = ranked(generation);
      best = noisy || ranked.get(0).score < best.score ? ranked.get(0) : best;
      centres.add(0, mean(ranked.stream().limit(population / 2).map(it -> it.point).toList()));
    }
    if (!noisy) {
      contenders.clear();
    }
    contenders.add(0, family.at(best.point));
    if (noisy) {
      // A mean over the last generations has less of their luck, and one bad path is often missed.
      LibraryCall settled = family.at(mean(centres.subList(0, 1 + centres.size() / 4)));
      contenders.addAll(0, List.of(settled, family.at(centres.get(0)), settled.slowed(0.75)));
    }
    return this;
  }

  private double widthOf(int side) {
    return family.sides().get(side).likely(1) - family.sides().get(side).likely(0);
  }

  private List<double[]> firstPoints() {
    List<double[]> points = new ArrayList<>(family.seeds().stream().map(family::pointOf).toList());
    SobolSequenceGenerator sobol = new SobolSequenceGenerator(sides);
    while (points.size() < firstTrials) {
      double[] point = sobol.nextVector();
      Arrays.setAll(point, i -> family.sides().get(i).likely(point[i]));
      points.add(point);
    }
    return points;
  }

  private List<ScoredPoint> scored(List<double[]> points, double paths) {
    List<LibraryCall> calls = points.stream().map(family::at).toList();
    double[] scores = scorer.scores(calls, (int) Math.max(1, Math.round(paths)));
    return IntStream.range(0, scores.length)
        .mapToObj(i -> new ScoredPoint(points.get(i), scores[i]))
        .toList();
  }

  private static List<ScoredPoint> ranked(List<ScoredPoint> points) {
    return points.stream().sorted(BEST_FIRST).toList();
  }

  private double[] mean(List<double[]> points) {
    double[] mean = new double[sides];
    Arrays.setAll(mean, i -> points.stream().mapToDouble(it -> it[i]).sum() / points.size());
    return mean;
  }
}
