/**
 * Means and second moments of the error. Start with {@link Stationary} for the long run under
 * additive noise, and {@link Transient} for a given step. {@link MeanSquare} and {@link MomentRun}
 * do the same under noise that grows with the error.
 */
package dev.mom.analysis.moment;
