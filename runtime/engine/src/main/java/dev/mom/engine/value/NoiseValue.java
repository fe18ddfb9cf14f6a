package dev.mom.engine.value;

import dev.mom.noise.Noise;

/** A noise, and the name that tables and legends show. */
public record NoiseValue(Noise noise, String name) {}
