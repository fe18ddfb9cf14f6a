package dev.mom.certificate.check;

/** An upper bound, and the proof that is offered for it. */
public record Bound(double value, Proof proof) {}
