/**
 * How a library function is declared in Java. Its argument checks, its manual entry and editor help
 * all come from the one declaration.
 *
 * <p>Start at {@code Builtin}. Its body reads the arguments from a {@code Call}.
 */
package dev.mom.engine.builtin;
