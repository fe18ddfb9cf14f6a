/**
 * Runs a compiled script, which is a tree of {@code Code} objects that evaluate themselves.
 *
 * <p>Start at {@code Code}, and then read {@code CallCode} and {@code Closure} for how functions
 * are called.
 */
package dev.mom.engine.interpreter;
