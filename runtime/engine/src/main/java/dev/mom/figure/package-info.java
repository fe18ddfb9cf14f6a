/**
 * What a figure shows, in the units of its data, and apart from how it is drawn.
 *
 * <p>Start at {@code Figure}. A {@code Renderer} draws one.
 */
package dev.mom.figure;
