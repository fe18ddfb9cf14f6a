/**
 * Matrix products, whose results do not depend on the number of threads or the vector width. Start
 * with {@link Matrices}. {@link RowPass} multiplies a matrix by vectors, and {@link TiledProduct}
 * by a large matrix. {@link RepeatedProduct} is for the many small products of a run. The classes
 * that use the Vector API are in {@code src/vector}, and {@link LoopChoice} loads them by name.
 */
package dev.mom.linalg.product;
