package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.TuningValue;

/**
 * A tuning that a search is trying.
 *
 * @param report its analysis or its certificate
 * @param exact its analysis on the problem, or on a quadratic with the problem's mu and L
 */
public record EvaluatedTuning(TuningValue tuning, ObjectValue<?> report, Analysis exact) {}
