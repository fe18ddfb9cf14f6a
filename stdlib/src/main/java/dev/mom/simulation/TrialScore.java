package dev.mom.simulation;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How one tuning's runs ended.
 *
 * @param steps how many steps were taken before the first run that did not finish
 * @param mean the mean of the measure over the runs, or infinity unless all of them finished
 * @param stderr its standard error, or 0 for a single run
 * @param progress the first run's value at each checkpoint that it reached
 * @param x where the first run ended. It must not be changed
 * @param failure the error that a run met, if its status is {@code FAILED}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TrialScore(
    Status status,
    long steps,
    double mean,
    double stderr,
    List<Double> progress,
    double[] x,
    Optional<RuntimeException> failure) {

  /** From the best outcome to the worst. */
  public enum Status {
    FINISHED,
    STOPPED,
    DIVERGED,
    FAILED
  }

  /** Of two trials that did not finish, the better is the one that got further. */
  public static final Comparator<TrialScore> BEST_FIRST =
      Comparator.comparing(TrialScore::status)
          .thenComparingLong(score -> -score.steps)
          .thenComparingDouble(TrialScore::mean)
          .thenComparingDouble(TrialScore::lastProgress);

  /** The score of a tuning that could not be made or run. */
  public static TrialScore failed(RuntimeException failure) {
    return new TrialScore(
        Status.FAILED,
        0,
        Double.POSITIVE_INFINITY,
        0,
        List.of(),
        new double[0],
        Optional.of(failure));
  }

  public boolean finished() {
    return status == Status.FINISHED;
  }

  private double lastProgress() {
    return status == Status.STOPPED ? progress.get(progress.size() - 1) : 0;
  }
}
