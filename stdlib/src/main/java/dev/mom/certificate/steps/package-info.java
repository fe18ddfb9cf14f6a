/**
 * Searches for the step sizes of gradient descent whose worst case is least. Start with {@code
 * StepSizeSearch}, which improves the best {@code StartingSchedules} by {@code Bfgs}.
 */
package dev.mom.certificate.steps;
