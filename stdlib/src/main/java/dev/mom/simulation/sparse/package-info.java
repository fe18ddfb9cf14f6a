/**
 * Minibatch steps on sparse data, at a cost that follows the batch's entries and not the length of
 * x. An entry that no row of the batch names is idle: the data's gradient there is 0. Many methods
 * then move it linearly, so its idle steps can wait until a batch next reads it, and be taken at
 * once. Start with {@link dev.mom.simulation.sparse.SparsePlan}, which decides that from a method's
 * graph. A {@link dev.mom.simulation.sparse.SparseKernel} takes the steps.
 */
package dev.mom.simulation.sparse;
