/**
 * Datasets: features and targets, how they are prepared, and how they are split.
 *
 * <p>Start at {@link dev.mom.data.Dataset}. A {@link dev.mom.data.DatasetBuilder} reads a table or
 * a matrix into {@link dev.mom.data.RawFeatures}, and a {@link dev.mom.data.Preparation} turns
 * those into the features that a problem sees.
 */
package dev.mom.data;
