package dev.mom.graph;

import java.util.function.LongFunction;

/**
 * A condition that must hold at every step, such as a schedule's index being within its list.
 *
 * @param holds a number that is 0 where the condition fails
 * @param failure the error to throw, given the first step at which it failed
 */
public record StepCondition(Node holds, LongFunction<RuntimeException> failure) {}
