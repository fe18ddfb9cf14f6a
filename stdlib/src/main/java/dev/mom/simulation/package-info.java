/**
 * Runs a method on a problem under noise. Start with {@link dev.mom.simulation.Experiment}. A
 * {@link dev.mom.simulation.Run} follows one path of it, and an {@link dev.mom.simulation.Ensemble}
 * averages many. Both compile the graph that {@link dev.mom.simulation.ExperimentGraph} builds.
 */
package dev.mom.simulation;
