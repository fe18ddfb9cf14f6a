package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.None;
import dev.mom.syntax.Span;

/** Code that reads and writes names. */
public final class Variables {
  private Variables() {}

  public static final class Constant extends Code {
    public final Object value;

    public Constant(Span span, Object value) {
      super(span);
      this.value = value;
    }

    @Override
    public Object value(Object[] frame, RunState run) {
      return value;
    }
  }

  public static final class Local extends Code {
    final int slot;

    public Local(Span span, int slot) {
      super(span);
      this.slot = slot;
    }

    @Override
    public Object value(Object[] frame, RunState run) {
      return Rope.flat(frame[slot], run);
    }

    @Override
    Object valueOrRope(Object[] frame, RunState run) {
      return frame[slot];
    }

    @Override
    double number(Object[] frame, RunState run) {
      return run.unbox(frame[slot]);
    }
  }

  /** A top-level name in a function, which may be called before that name has its value. */
  public static final class Global extends Code {
    private final int slot;

    public Global(Span span, int slot) {
      super(span);
      this.slot = slot;
    }

    @Override
    public Object value(Object[] frame, RunState run) {
      Object value = ((Object[]) frame[0])[slot];
      if (value == null) {
        throw new Fault(span, "`" + span.text() + "` is used before its definition has run");
      }
      return value;
    }
  }

  public static Code store(Span span, int slot, Code value) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        frame[slot] = value.value(frame, run);
        return None.NONE;
      }
    };
  }

  /** Gives a {@code var} another value. A string that it holds may be growing, piece by piece. */
  public static Code assign(Span span, int slot, Code value) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        frame[slot] =
            Rope.isText(frame[slot]) ? value.valueOrRope(frame, run) : value.value(frame, run);
        return None.NONE;
      }
    };
  }

  /** A param's value: the host's, or else the default. */
  public static Code param(String name, Code fallback) {
    return new Code(fallback.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Object given = run.params.get(name);
        return given != null ? given : fallback.value(frame, run);
      }
    };
  }
}
