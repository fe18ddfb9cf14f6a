/**
 * The general built-ins: mathematics, lists, matrices, statistics and text. Most take traced values
 * too, and so work inside blocks.
 *
 * <p>Start at {@code MathBuiltins}.
 */
package dev.mom.engine.library.core;
