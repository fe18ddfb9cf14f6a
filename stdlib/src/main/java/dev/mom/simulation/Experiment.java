package dev.mom.simulation;

import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;

/** A tuning on a problem under noise. With its seed, it fixes every iterate of every path. */
public record Experiment(Problem problem, Tuning tuning, Noise noise, long seed) {}
