package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.None;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.List;

/** Code that runs in order, prints and imports. */
final class Statements {
  private Statements() {}

  /** Statements in a row, with the value of the last. */
  static Code sequence(Span span, List<Code> statements) {
    if (statements.size() > 1) {
      return new Block(span, statements);
    }
    return statements.isEmpty() ? new Variables.Constant(span, None.NONE) : statements.get(0);
  }

  private static final class Block extends Code {
    private final Code[] leading;
    private final Code last;

    Block(Span span, List<Code> statements) {
      super(span);
      leading = statements.subList(0, statements.size() - 1).toArray(new Code[0]);
      last = statements.get(leading.length);
    }

    @Override
    Object value(Object[] frame, Run run) {
      for (Code statement : leading) {
        statement.value(frame, run);
      }
      return last.value(frame, run);
    }

    @Override
    double number(Object[] frame, Run run) {
      for (Code statement : leading) {
        statement.value(frame, run);
      }
      return last.number(frame, run);
    }
  }

  /** A file's statements. Each takes the blame for what no code within it has. */
  static final class File extends Code {
    private final Code[] statements;

    File(Span span, List<Code> statements) {
      super(span);
      this.statements = statements.toArray(new Code[0]);
    }

    @Override
    Object value(Object[] frame, Run run) {
      Object last = None.NONE;
      for (Code statement : statements) {
        try {
          run.tick(statement.span);
          last = statement.value(frame, run);
        } catch (Fault | Refusal | Stopped | StackOverflowError | OutOfMemoryError failure) {
          throw Fault.of(statement.span, failure);
        }
      }
      return last;
    }
  }

  /** An import. Imports stand only at top level, so a file's first one alone holds its code. */
  static final class Import extends Code {
    private final Code file;

    Import(Span span, Code file) {
      super(span);
      this.file = file;
    }

    @Override
    Object value(Object[] frame, Run run) {
      file.value(frame, run);
      return None.NONE;
    }
  }

  /** An expression that is typed at a prompt. */
  static final class Echo extends Code {
    private final Code value;

    Echo(Code value) {
      super(value.span);
      this.value = value;
    }

    @Override
    Object value(Object[] frame, Run run) {
      Object shown = value.value(frame, run);
      if (shown != None.NONE) {
        run.session.print(shown);
      }
      return shown;
    }
  }

  static final class Print extends Code {
    private final Code value;

    Print(Span span, Code value) {
      super(span);
      this.value = value;
    }

    @Override
    Object value(Object[] frame, Run run) {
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
  }
}
