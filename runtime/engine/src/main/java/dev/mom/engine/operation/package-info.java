/**
 * Operations on values that the operators and the built-ins share: arithmetic, matrix products, and
 * selecting and collecting items.
 *
 * <p>Start at {@code Arithmetic}.
 */
package dev.mom.engine.operation;
