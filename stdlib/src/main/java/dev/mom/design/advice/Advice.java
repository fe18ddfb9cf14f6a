package dev.mom.design.advice;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A recommended tuning, and how it was chosen and checked.
 *
 * @param rival the best that the frameworks can run if the choice is not one, and else the best GMM
 * @param loopGain a bound on it, under noise that grows with the error; below 1 is stable
 */
public record Advice(
    Option choice,
    Optional<Option> rival,
    double startingGap,
    Prospect prospect,
    OptionalDouble loopGain,
    boolean certified,
    Optional<Rehearsal> rehearsal) {}
