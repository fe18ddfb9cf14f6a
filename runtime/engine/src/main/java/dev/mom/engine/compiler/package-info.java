/**
 * Resolves the names in a syntax tree, and turns it into code that the interpreter runs.
 *
 * <p>Start at {@code Compiler}. {@code Resolver} keeps the scopes, and {@code Prelude} supplies the
 * library's names.
 */
package dev.mom.engine.compiler;
