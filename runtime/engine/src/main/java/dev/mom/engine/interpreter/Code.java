package dev.mom.engine.interpreter;

import dev.mom.syntax.Span;

/**
 * An expression or statement with its names resolved, ready to run on any thread. A frame holds a
 * call's variables. Its slot 0 holds the script's top-level frame, and parameters follow.
 */
abstract class Code {
  final Span span;

  Code(Span span) {
    this.span = span;
  }

  abstract Object value(Object[] frame, Run run);

  /**
   * The value without a box, where a number is likely. Any other value comes as NaN, and the caller
   * gets it from {@link Run#box}.
   */
  double number(Object[] frame, Run run) {
    return run.unbox(value(frame, run));
  }

  static Object[] values(Code[] codes, Object[] frame, Run run) {
    Object[] values = new Object[codes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = codes[i].value(frame, run);
    }
    return values;
  }
}
