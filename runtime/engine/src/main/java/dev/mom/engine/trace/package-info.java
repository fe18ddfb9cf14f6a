/**
 * Turns method, noise and problem blocks into expression graphs, by running them on graph nodes in
 * place of numbers.
 *
 * <p>Start at {@code MethodBlock}, which caches the traces of a method. {@code Tracer} is the state
 * of one trace, and {@code Sequences} handles lines such as {@code x[k+1] = ...}.
 */
package dev.mom.engine.trace;
