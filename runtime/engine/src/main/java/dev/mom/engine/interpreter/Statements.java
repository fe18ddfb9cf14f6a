package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.None;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.List;

/** Code that runs in order, prints and imports. */
public final class Statements {
  private Statements() {}

  /** Statements in a row, with the value of the last. */
  public static Code sequence(Span span, List<Code> statements) {
    if (statements.size() > 1) {
      return block(span, statements);
    }
    return statements.isEmpty() ? new Variables.Constant(span, None.NONE) : statements.get(0);
  }

  private static Code block(Span span, List<Code> statements) {
    Code[] leading = statements.subList(0, statements.size() - 1).toArray(new Code[0]);
    Code last = statements.get(leading.length);
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        for (Code statement : leading) {
          statement.value(frame, run);
        }
        return last.value(frame, run);
      }

      @Override
      double number(Object[] frame, RunState run) {
        for (Code statement : leading) {
          statement.value(frame, run);
        }
        return last.number(frame, run);
      }
    };
  }

  /** A file's statements. A failure that has no place yet is reported at the statement that ran. */
  public static Code file(Span span, List<Code> lines) {
    Code[] statements = lines.toArray(new Code[0]);
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Object last = None.NONE;
        GarbageRefund.Rounds rounds = run.garbage.rounds();
        for (Code statement : statements) {
          try {
            run.tick(statement.span);
            rounds.afterRound(frame, run);
            last = statement.value(frame, run);
          } catch (Fault | Refusal | Stopped | StackOverflowError | OutOfMemoryError failure) {
            throw Fault.of(statement.span, failure);
          }
        }
        return last;
      }
    };
  }

  /** An expression that is typed at a prompt. */
  public static Code echo(Code value) {
    return new Code(value.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Object shown = value.value(frame, run);
        if (shown != None.NONE) {
          run.session.print(shown);
        }
        return shown;
      }
    };
  }

  public static Code print(Span span, Code value) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        if (run.tracer != null) {
          throw new Fault(
              span,
              "`print` cannot run in a traced block",
              "the block runs once, to record its equations; look at a run's `trace` or `path`");
        }
        Object printed = value.value(frame, run);
        try {
          run.poll();
        } catch (Stopped stopped) {
          throw Fault.of(span, stopped);
        }
        run.session.print(printed);
        return None.NONE;
      }
    };
  }
}
