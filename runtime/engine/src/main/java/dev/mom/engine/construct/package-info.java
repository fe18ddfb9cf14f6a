/**
 * Runs the constructs that are particular to Mom: {@code method}, {@code tuning}, {@code noise},
 * {@code problem} and {@code design}.
 *
 * <p>Start at {@code Declarations}. Calling a {@code MethodFunction} or a {@code TuningFunction}
 * gives a tuning.
 */
package dev.mom.engine.construct;
