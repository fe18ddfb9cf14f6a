package dev.mom.syntax;

import org.jspecify.annotations.Nullable;

/** A parameter of a function, method or tuning. */
public record DeclaredParameter(Name name, @Nullable Expr defaultValue) {}
