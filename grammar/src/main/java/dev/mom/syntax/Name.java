package dev.mom.syntax;

/** A name where it is declared, or as the label of a field or an argument. */
public record Name(Span span, String text) {}
