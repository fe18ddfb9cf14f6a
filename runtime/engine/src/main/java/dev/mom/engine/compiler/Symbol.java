package dev.mom.engine.compiler;

import dev.mom.engine.interpreter.FrameLayout;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * What a name stands for.
 *
 * @param span where it is declared
 * @param constant the value of a {@link Role#CONSTANT}
 * @param signature how it is called, if that is known before the script runs
 */
record Symbol(
    Role role,
    Span span,
    FrameLayout owner,
    int slot,
    @Nullable Object constant,
    @Nullable Signature signature) {
  enum Role {
    LET,
    VAR,
    /** Bound once at top level, so that functions can read it in place. */
    GLOBAL,
    /** A method's parameter. */
    SCHEDULED,
    SEQUENCE,
    /** A noise's {@code dim}. */
    DIMENSION,
    CONSTANT
  }
}
