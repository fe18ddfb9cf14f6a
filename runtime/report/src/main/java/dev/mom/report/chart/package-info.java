/**
 * Draws a figure as SVG or PNG, with the same code for both.
 *
 * <p>Start at {@code Chart}, which lays a figure out and draws it on a {@code Canvas}.
 */
package dev.mom.report.chart;
