package dev.mom.design.advice;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A recommended tuning, and how it was chosen and checked.
 *
 * @param exports whether torch.optim.SGD takes exactly its steps
 * @param trials how many tunings were tried
 * @param loopGain where the analysis proves it stable: the share of the noise that feeds back
 */
public record Advice(
    LibraryCall call, boolean exports, int trials, Outlook outlook, OptionalDouble loopGain) {

  /**
   * Where a tuning ends.
   *
   * @param value the mean of f - f*, which is 0 within rounding, or of f where f* is unknown
   * @param runs how many runs that is the mean of, or 0 if it is exact
   * @param fromRandomStarts the same mean over runs from random starts, for a model on data
   */
  public record Outlook(
      double value, boolean isGap, int runs, double stderr, Optional<Outlook> fromRandomStarts) {}
}
