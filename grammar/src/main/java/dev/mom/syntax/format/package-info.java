/**
 * The formatter behind {@code mom fmt}.
 *
 * <p>Start at {@code Formatter}, which says where lines may break. {@code LineBreaker} chooses
 * among those places.
 */
package dev.mom.syntax.format;
