/**
 * HTML reports of a script's output, and the renderer with which the engine draws figures.
 *
 * <p>Start at {@code Report}.
 */
package dev.mom.report;
