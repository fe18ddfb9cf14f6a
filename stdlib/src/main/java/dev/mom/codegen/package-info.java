/**
 * Generates a Python optimizer from a method's graph. Start at {@link
 * dev.mom.codegen.OptimizerSource}. {@code FlatRule} makes the equations plain, {@code StateLayout}
 * chooses what the optimizer stores, and {@code TorchFile} and {@code OptaxFile} print the result.
 */
package dev.mom.codegen;
