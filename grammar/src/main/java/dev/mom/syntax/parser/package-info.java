/**
 * Turns source text into a syntax tree, with errors that say how to mend them.
 *
 * <p>Start at {@code Parser}. {@code Scanner} prepares the tokens, the parser that ANTLR generates
 * reads them, and {@code StatementBuilder} and {@code ExpressionBuilder} make the tree.
 */
package dev.mom.syntax.parser;
