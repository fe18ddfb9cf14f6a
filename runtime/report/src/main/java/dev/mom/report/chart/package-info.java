/**
 * Draws figures as SVG, PNG or PDF, with the same code for all.
 *
 * <p>Start at {@code Sheet}, which puts charts in a grid. A {@code Chart} lays one figure out and
 * draws it on a {@code Canvas}.
 */
package dev.mom.report.chart;
