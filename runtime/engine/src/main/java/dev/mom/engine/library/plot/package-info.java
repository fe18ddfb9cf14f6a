/**
 * The {@code plot} built-ins. Each computes its numbers and describes a figure, which the report
 * module draws.
 *
 * <p>Start at {@code TablePlot}. {@code Plots} has what they all share.
 */
package dev.mom.engine.library.plot;
