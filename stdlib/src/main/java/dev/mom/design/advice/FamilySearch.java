package dev.mom.design.advice;

import static dev.mom.design.tune.CubeSearch.GENERATION;

import dev.mom.design.tune.CubeSearch;
import dev.mom.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches one family: its seeds and points all over its likely values, and then by CMA-ES. */
final class FamilySearch {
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
  private List<LibraryCall> contenders;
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
    Stream<double[]> seeds = family.seeds().stream().map(family::pointOf);
    List<double[]> points =
        Stream.concat(seeds, CubeSearch.spread(sides).map(family::likely))
            .limit(Math.max(firstTrials, family.seeds().size()))
            .toList();
    best = scored(points, runs / firstTrials).stream().min(BEST_FIRST).orElseThrow();
    contenders = List.of(family.at(best.point));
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
    double[] steps = family.likely(Vectors.filled(sides, 1));
    Vectors.addScaled(-1, family.likely(new double[sides]), steps);
    Arrays.setAll(steps, i -> FIRST_SPREAD * steps[i] / Math.pow(firstTrials, 1.0 / sides));
    CubeSearch search = new CubeSearch(best.point, steps, trials, 0);
    List<double[]> centres = new ArrayList<>();
    for (int done = 0; done < trials; ) {
      List<ScoredPoint> ranked = search.next(points -> scored(points, runs / trials), BEST_FIRST);
      if (ranked.isEmpty()) {
        break;
      }
      done += ranked.size();
      best = noisy || ranked.get(0).score < best.score ? ranked.get(0) : best;
      centres.add(0, mean(ranked.stream().limit(ranked.size() / 2).map(it -> it.point).toList()));
    }
    LibraryCall last = family.at(best.point);
    if (!noisy) {
      contenders = List.of(last);
      return this;
    }
    // A mean over the last generations has less of their luck, and one bad path is often missed.
    LibraryCall settled = family.at(mean(centres.subList(0, 1 + centres.size() / 4)));
    contenders =
        centres.size() == 1
            ? List.of(settled, last)
            : List.of(settled, family.at(centres.get(0)), settled.slowed(0.75), last, best());
    return this;
  }

  private List<ScoredPoint> scored(List<double[]> points, double paths) {
    List<LibraryCall> calls = points.stream().map(family::at).toList();
    double[] scores = scorer.scores(calls, (int) Math.max(1, Math.round(paths)));
    return IntStream.range(0, scores.length)
        .mapToObj(i -> new ScoredPoint(points.get(i), scores[i]))
        .toList();
  }

  private double[] mean(List<double[]> points) {
    double[] mean = new double[sides];
    Arrays.setAll(mean, i -> points.stream().mapToDouble(it -> it[i]).sum() / points.size());
    return mean;
  }
}
