/**
 * Finds minima by Newton's method. Start at {@code MinimumSearch}, which decides whether the point
 * that {@code Newton} reaches is the minimum or only a local one.
 */
package dev.mom.problem.minimum;
