package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.ListBuilder;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;

/** Code that repeats. */
public final class Loops {
  private Loops() {}

  public static Code whileLoop(Span span, Code condition, Code body) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        GarbageRefund.Rounds rounds = run.garbage.rounds();
        while (run.holds(condition.value(frame, run), condition.span)) {
          run.tick(span);
          body.value(frame, run);
          rounds.afterRound(frame, run);
        }
        return None.NONE;
      }
    };
  }

  public static Code forLoop(Span span, int slot, Code items, Code body) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        if (!(items instanceof CallCode call && call.isPlainRange())) {
          return over(items.value(frame, run), frame, run);
        }
        Object[] ends = call.argumentValues(frame, run);
        Object from = ends.length == 1 ? (Object) 0.0 : ends[0];
        Object to = ends[ends.length - 1];
        if (!Kind.INTEGER.accepts(from) || !Kind.INTEGER.accepts(to)) {
          return over(call.callWith(ends, frame, run), frame, run);
        }
        GarbageRefund.Rounds rounds = run.garbage.rounds();
        // Counting needs no list, however long the range.
        for (double i = (Double) from, end = (Double) to; i < end; i++) {
          run.tick(span);
          frame[slot] = i;
          body.value(frame, run);
          rounds.afterRound(frame, run);
        }
        return None.NONE;
      }

      private Object over(Object list, Object[] frame, RunState run) {
        if (!Values.isList(list)) {
          throw new Fault(items.span, "`for` needs a list, but got " + Values.describe(list));
        }
        Items all = Values.asItems(list, run);
        GarbageRefund.Rounds rounds = run.garbage.rounds();
        for (int i = 0; i < all.size(); i++) {
          run.tick(span);
          frame[slot] = all.get(i);
          body.value(frame, run);
          rounds.afterRound(frame, run);
        }
        return None.NONE;
      }
    };
  }

  /** A comprehension's {@code if}. */
  public static Code filter(Code condition, Code body) {
    return new Code(condition.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return run.holds(condition.value(frame, run), span) ? body.value(frame, run) : None.NONE;
      }
    };
  }

  /** A comprehension: loops around a {@link #collect}, which finds the growing list in a slot. */
  public static Code comprehension(Span span, int slot, Code loops) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        ListBuilder list = new ListBuilder();
        frame[slot] = list;
        try {
          loops.value(frame, run);
          frame[slot] = None.NONE;
          return list.finish(run);
        } catch (Refusal | Stopped | OutOfMemoryError failure) {
          // Dropping the list makes room for the fault.
          frame[slot] = None.NONE;
          list.drop();
          throw Fault.of(span, failure);
        }
      }
    };
  }

  public static Code collect(int slot, Code item) {
    return new Code(item.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        ((ListBuilder) frame[slot]).add(item.value(frame, run), run);
        return None.NONE;
      }
    };
  }
}
