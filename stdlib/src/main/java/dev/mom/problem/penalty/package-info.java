/**
 * Penalties and constraints, each as a value and a proximal map in the graph.
 *
 * <p>A constraint is the penalty that is 0 on a set and infinite outside it, and its proximal map
 * is the projection. Start at {@link dev.mom.problem.penalty.EntrywisePenalty}.
 */
package dev.mom.problem.penalty;
