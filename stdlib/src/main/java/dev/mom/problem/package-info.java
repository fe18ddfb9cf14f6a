/**
 * What a problem is: an objective as a graph, a start, and what is known of its curvature and its
 * minimum. Start at {@link dev.mom.problem.Problem}.
 */
package dev.mom.problem;
