/**
 * The exact algebra in which proofs are stated: fractions, expressions in dot products and function
 * values, and classes of functions as inequalities. Start with {@link
 * dev.mom.certificate.exact.FunctionClass}.
 */
package dev.mom.certificate.exact;
