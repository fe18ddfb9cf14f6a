package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.None;
import dev.mom.syntax.Span;

/** Code that reads and writes names. */
final class Variables {
  private Variables() {}

  static final class Constant extends Code {
    final Object value;

    Constant(Span span, Object value) {
      super(span);
      this.value = value;
    }

    @Override
    Object value(Object[] frame, Run run) {
      return value;
    }
  }

  static final class Local extends Code {
    final int slot;

    Local(Span span, int slot) {
      super(span);
      this.slot = slot;
    }

    @Override
    Object value(Object[] frame, Run run) {
      return frame[slot];
    }

    @Override
    double number(Object[] frame, Run run) {
      return run.unbox(frame[slot]);
    }
  }

  /** A top-level name in a function, which may be called before that name has its value. */
  static final class Global extends Code {
    private final int slot;

    Global(Span span, int slot) {
      super(span);
      this.slot = slot;
    }

    @Override
    Object value(Object[] frame, Run run) {
      Object value = ((Object[]) frame[0])[slot];
      if (value == null) {
        throw new Fault(span, "`" + span.text() + "` is used before its definition has run");
      }
      return value;
    }
  }

  static Code store(Span span, int slot, Code value) {
    return new Code(span) {
      @Override
      Object value(Object[] frame, Run run) {
        frame[slot] = value.value(frame, run);
        return None.NONE;
      }
    };
  }

  /** A param's value: the host's, or else the default. */
  static Code param(String name, Code fallback) {
    return new Code(fallback.span) {
      @Override
      Object value(Object[] frame, Run run) {
        Object given = run.params.get(name);
        return given != null ? given : fallback.value(frame, run);
      }
    };
  }
}
