package dev.mom.design.advice;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A recommended tuning, and how it was chosen and checked.
 *
 * @param rival the best that the frameworks can run if the choice is not one, and else the best GMM
 * @param surveyed whether the forecast knew the problem's own modes
 * @param loopGain the exact one, under noise that grows with the error; below 1 is stable
 */
public record Advice(
    Option choice,
    Optional<Option> rival,
    double startingGap,
    boolean surveyed,
    OptionalDouble loopGain,
    boolean certified,
    Optional<Rehearsal> rehearsal) {

  /** Simulated paths, of which none diverged, and their mean f at the start and at the end. */
  public record Rehearsal(int paths, long steps, double first, double last) {}
}
