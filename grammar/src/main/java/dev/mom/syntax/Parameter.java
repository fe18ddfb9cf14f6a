package dev.mom.syntax;

import org.jspecify.annotations.Nullable;

/** A parameter of a function, method or tuning. */
public record Parameter(Name name, @Nullable Expr defaultValue) {}
