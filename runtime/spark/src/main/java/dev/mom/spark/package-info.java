/**
 * Runs a sweep's combinations on Apache Spark. Start with {@code Driver}, which sends batches of
 * them to the executors as {@code SweepTask}s. {@code Shipper} sends the files that the script
 * reads.
 */
package dev.mom.spark;
