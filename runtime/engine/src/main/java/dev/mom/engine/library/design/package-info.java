/**
 * Connects scripts to the search for a tuning: {@code design}, {@code frontier} and {@code
 * recommend}. Start at {@link dev.mom.engine.library.design.Designer}, which decides what
 * parameters to choose, and has a {@code TuningEvaluator} analyse or certify each trial.
 */
package dev.mom.engine.library.design;
