/**
 * Polynomials and small matrices with 32 digits, which slow modes need because their roots lie very
 * close to 1. Start with {@link Polynomial} and {@link WideMatrix}.
 */
package dev.mom.analysis.wide;
