/**
 * Reduces a dense symmetric matrix to a tridiagonal one with the same eigenvalues. Start with
 * {@link Tridiagonalization}. All its heavy arithmetic is in {@link BlockLoops}.
 */
package dev.mom.linalg.tridiagonal;
