/**
 * The local web server behind {@code mom playground}. The page is among this module's resources,
 * and its numbers come from {@code playground.mom} there.
 *
 * <p>Start at {@code Playground}.
 */
package dev.mom.report.playground;
