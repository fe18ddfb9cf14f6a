/**
 * Errors that know their place in a script. The public API turns them into diagnostics.
 *
 * <p>Start at {@code Fault}.
 */
package dev.mom.engine.fault;
