package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Vector;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import org.jspecify.annotations.Nullable;

/** A value and its subscripts. */
public final class IndexCode extends Code {
  private final Code target;
  private final Code[] subscripts;

  public IndexCode(Span span, Code target, Code[] subscripts) {
    super(span);
    this.target = target;
    this.subscripts = subscripts;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    return run.box(number(frame, run));
  }

  @Override
  double number(Object[] frame, RunState run) {
    Object list = target.value(frame, run);
    Object[] positions;
    if (subscripts.length == 1) {
      double index = subscripts[0].number(frame, run);
      int at = (int) index;
      if (at == index && list instanceof Vector vector && at >= 0 && at < vector.size()) {
        return vector.at(at);
      }
      positions = new Object[] {run.box(index)};
    } else {
      positions = values(subscripts, frame, run);
    }
    try {
      return run.unbox(run.counted(new Indexing(positions, span, run).apply(list, 0)));
    } catch (Refusal | Stopped failure) {
      throw Fault.of(span, failure);
    }
  }

  /** A subscript {@code from:to:step}, whose value is an {@link Indexing.Slice}. */
  public static Code slice(Span span, @Nullable Code from, @Nullable Code to, @Nullable Code step) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return new Indexing.Slice(
            end(from, frame, run), end(to, frame, run), end(step, frame, run));
      }

      private static Object end(@Nullable Code code, Object[] frame, RunState run) {
        return code == null ? None.NONE : run.known(code.value(frame, run));
      }
    };
  }
}
