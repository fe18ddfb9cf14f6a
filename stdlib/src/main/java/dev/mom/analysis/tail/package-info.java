/**
 * The chance that the gap is large over a given number of steps, under Gaussian noise. Start with
 * {@link FiniteHorizon}, which gives the cumulant function that {@link Chernoff} turns into bounds.
 */
package dev.mom.analysis.tail;
