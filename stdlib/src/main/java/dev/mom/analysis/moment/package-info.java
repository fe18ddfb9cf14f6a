/**
 * Means and second moments of the error. Start with {@link StationaryLaw} for the long run under
 * additive noise, and {@link AdditiveMoments} for a given step. {@link MeanSquare} and {@link
 * MultiplicativeMoments} do the same under noise that grows with the error.
 */
package dev.mom.analysis.moment;
