/**
 * The built-ins that make problems and noises, and the fields that scripts read from a problem.
 * Start at {@code ProblemFields}. {@code ObjectiveParts} builds the objectives that users write.
 */
package dev.mom.engine.library.problem;
