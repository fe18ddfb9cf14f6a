/**
 * Proves from an objective's graph that it is convex, or bounded below. Start at {@link
 * dev.mom.problem.convexity.Convexity}. The rules of composition are in {@code CompositionRules}.
 */
package dev.mom.problem.convexity;
