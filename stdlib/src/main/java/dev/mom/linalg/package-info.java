/**
 * Dense and sparse matrices, and arithmetic on arrays. Start with {@link dev.mom.linalg.Matrix} and
 * {@link dev.mom.linalg.Vectors}. Products and decompositions build on these.
 */
package dev.mom.linalg;
