/**
 * Objectives on data, and those that users write. Start at {@code Problems} for the built-in ones,
 * and at {@code GraphProblem} for a {@code problem} block.
 */
package dev.mom.problem.objective;
