/**
 * The immutable syntax tree of a script, and places in its source. It does not depend on ANTLR.
 *
 * <p>Start at {@code Program}, and then read {@code Stmt} and {@code Expr}.
 */
package dev.mom.syntax;
