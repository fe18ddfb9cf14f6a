/**
 * What a problem is: an objective as a graph, a start, and what is known of its curvature and its
 * minimum. Start at {@link dev.mom.problem.Problem}. {@link dev.mom.problem.Quadratics} makes the
 * quadratic problems that are given by eigenvalues or by a matrix.
 */
package dev.mom.problem;
