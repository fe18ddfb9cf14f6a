package dev.mom.design;

/** A point of a space, the parameters there, and how they did. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Trial(double[] point, double[] parameters, Outcome outcome) {}
