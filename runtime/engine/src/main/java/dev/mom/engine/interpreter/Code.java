package dev.mom.engine.interpreter;

import dev.mom.syntax.Span;

/**
 * An expression or statement with its names resolved, ready to run on any thread. A frame is the
 * array that holds one call's variables: slot 0 has the script's top-level frame, then come the
 * parameters, and then the other variables.
 */
public abstract class Code {
  public final Span span;

  public Code(Span span) {
    this.span = span;
  }

  public abstract Object value(Object[] frame, RunState run);

  /**
   * Evaluates without allocating a {@link Double}, for a caller that expects a number. If the value
   * is not a number, this returns NaN, and {@link RunState#box} then gives the real value.
   */
  double number(Object[] frame, RunState run) {
    return run.unbox(value(frame, run));
  }

  /** As {@link #value}, but a long string may come as a {@link Rope}. */
  Object valueOrRope(Object[] frame, RunState run) {
    return value(frame, run);
  }

  static Object[] values(Code[] codes, Object[] frame, RunState run) {
    Object[] values = new Object[codes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = codes[i].value(frame, run);
    }
    return values;
  }
}
