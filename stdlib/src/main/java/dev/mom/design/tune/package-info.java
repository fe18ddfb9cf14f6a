/**
 * Chooses a tuning by running it. Start at {@link dev.mom.design.tune.Tuner}, which spreads trials
 * over the parameters' ranges, refines the best by CMA-ES, and measures the winner on fresh paths.
 */
package dev.mom.design.tune;
