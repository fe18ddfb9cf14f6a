/**
 * Exact measures of a linear method on a quadratic. Start with {@link NoisyAnalysis}, which is
 * behind {@code analyze}. {@link Analysis} has the long-run measures that no noise changes, and
 * {@link Tails} the chances of an unlucky run.
 */
package dev.mom.analysis;
