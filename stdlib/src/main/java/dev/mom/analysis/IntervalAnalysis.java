package dev.mom.analysis;

import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.gain.Peak;
import dev.mom.analysis.gain.WorstCurvature;
import dev.mom.analysis.gain.WorstCurvature.Slowest;
import dev.mom.analysis.periodic.PeriodicRateSearch;
import dev.mom.analysis.wide.Root;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The speed and the highest gain of a tuning over every curvature from a quadratic's mu to its L,
 * and not only at its eigenvalues. Noise that grows with the error counts at the eigenvalues alone.
 */
public final class IntervalAnalysis {
  /** An interval of a smaller relative width holds too few doubles to interpolate on. */
  private static final double NARROWEST = 1e-11;

  private final NoisyAnalysis atEigenvalues;
  private final Analysis exact;
  private final double mu;
  private final double smoothness;

  /** Empty where no curvature is slower than the slowest eigenvalue. */
  private final Lazy<Optional<Slowest>> slower = new Lazy<>(this::findSlower);

  private final Lazy<Optional<Peak>> peak = new Lazy<>(this::findPeak);

  public IntervalAnalysis(NoisyAnalysis atEigenvalues, Budget budget) {
    this.atEigenvalues = atEigenvalues;
    exact = atEigenvalues.exact(budget);
    mu = exact.problem().strongConvexity(budget).orElseThrow();
    smoothness = exact.problem().smoothness(budget).orElseThrow();
  }

  /** Whether the rate and the gain are known to be worst at mu or L, as those of GMM's x are. */
  public static boolean isWorstAtAnEnd(Analysis exact) {
    return exact.comesToRest() || exact.peaksAtAnEnd();
  }

  public NoisyAnalysis atEigenvalues() {
    return atEigenvalues;
  }

  /** Empty where the interval is as good as a point. */
  private Optional<WorstCurvature> search(Budget budget) {
    return smoothness - mu <= NARROWEST * mu
        ? Optional.empty()
        : Optional.of(
            new WorstCurvature(exact.dynamics(), exact.measure(), mu, smoothness, budget));
  }

  private Optional<Slowest> findSlower(Budget budget) {
    Optional<Slowest> found = findSlowerInTheLongRun(budget);
    OptionalDouble divergent =
        found.stream().allMatch(slowest -> slowest.root().margin() > 0)
            ? exact.divergentCurvature(budget)
            : OptionalDouble.empty();
    Root unbounded = new Root(Double.POSITIVE_INFINITY, 0, Double.NEGATIVE_INFINITY);
    return divergent.isPresent()
        ? Optional.of(new Slowest(divergent.getAsDouble(), unbounded))
        : found;
  }

  private Optional<Slowest> findSlowerInTheLongRun(Budget budget) {
    double rate = exact.rate();
    if (exact.comesToRest()
        || exact.dynamics() instanceof ModeResponse.Gmm
        || !Double.isFinite(rate)) {
      return Optional.empty();
    }
    double margin = exact.isStable() ? 1 / exact.efold() : 1 - rate;
    if (exact.periodic().isPresent()) {
      Slowest found = PeriodicRateSearch.slowest(exact.periodic().get(), mu, smoothness, budget);
      return Optional.of(found).filter(slowest -> slowest.root().modulus() > rate);
    }
    return search(budget).flatMap(search -> search.slowest(margin));
  }

  private Optional<Peak> findPeak(Budget budget) {
    if (unstableCurvature(budget).isPresent()) {
      return Optional.empty();
    }
    Optional<Peak> known = exact.peak(budget);
    return isWorstAtAnEnd(exact)
        ? known
        : known.map(peak -> search(budget).map(search -> search.peak(peak)).orElse(peak));
  }

  /** The curvature that diverges fastest, if it is not one of the eigenvalues. */
  public Optional<Slowest> unstableCurvature(Budget budget) {
    return slower.get(budget).filter(found -> !(found.root().margin() > 0));
  }

  public boolean isStable(Budget budget) {
    return atEigenvalues.isStable(budget) && unstableCurvature(budget).isEmpty();
  }

  public double rate(Budget budget) {
    double between = slower.get(budget).map(found -> found.root().modulus()).orElse(0.0);
    return Math.max(atEigenvalues.rate(budget), between);
  }

  public double efold(Budget budget) {
    double between =
        slower.get(budget).map(found -> 1 / Math.max(0, found.root().margin())).orElse(0.0);
    return Math.max(atEigenvalues.efold(budget), between);
  }

  /** The highest gain, which an unstable tuning does not have. */
  public Optional<Peak> peak(Budget budget) {
    return peak.get(budget);
  }

  public double hinfSquared(Budget budget) {
    return peak(budget).map(Peak::height).orElse(Double.POSITIVE_INFINITY);
  }
}
