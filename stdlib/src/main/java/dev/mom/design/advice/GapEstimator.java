package dev.mom.design.advice;

import dev.mom.method.Tuning;
import java.util.List;
import java.util.Optional;

/** Finds where tunings end: by runs, or by the exact analysis. */
interface GapEstimator {
  /** About how many operations one run, or one analysis, takes. */
  double cost();

  /** Whether scores vary by chance. */
  boolean isNoisy();

  /**
   * A score for each tuning, lower for a better one and infinite for one that diverges. It is close
   * to f - f*, or to f where f* is unknown.
   *
   * @param paths how many runs to average, which all tunings share and no other call has used
   */
  double[] scores(List<Tuning> tunings, int paths);

  /** Takes note of plain gradient descent's best tuning, as a standard for the others. */
  default void compareWith(Tuning plain) {}

  /** What to tell the user of a tuning, or empty if it diverges. */
  Optional<Advice.Outlook> outlook(Tuning tuning, int paths);
}
