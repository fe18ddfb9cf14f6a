package dev.mom.engine.construct;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Closure;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FunctionCode;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.trace.MethodBlock;
import dev.mom.engine.trace.NoiseBlock;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Name;
import dev.mom.syntax.Stmt;
import dev.mom.work.Refusal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Code that makes the values of {@code method}, {@code tuning}, {@code noise} and the like. */
public final class Declarations {
  private Declarations() {}

  /** Checks the kind of what is bound, and gives it its name. */
  public static Code named(Stmt.Kind kind, String name, Code value) {
    return new Code(value.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Object bound = value.value(frame, run);
        if (kind == Stmt.Kind.PROBLEM && bound instanceof ProblemValue problem) {
          return problem.named(name);
        } else if (kind == Stmt.Kind.NOISE && bound instanceof NoiseValue noise) {
          return new NoiseValue(noise.noise(), name);
        } else if (kind == Stmt.Kind.METHOD && bound instanceof MethodFunction method) {
          return method.named(name);
        } else if (kind == Stmt.Kind.TUNING && bound instanceof TuningValue tuning) {
          return tuning.named(name);
        } else if (kind == Stmt.Kind.TUNING && bound instanceof TuningFunction tuning) {
          return tuning.named(name);
        } else if (kind == Stmt.Kind.TUNING && bound instanceof WrappedTuning) {
          return bound;
        } else if (kind == Stmt.Kind.TUNING && bound instanceof MethodFunction method) {
          try {
            return method.on(null, run).named(name);
          } catch (Refusal refusal) {
            throw Fault.of(span, refusal);
          }
        }
        String word = kind.name().toLowerCase(Locale.ROOT);
        throw new Fault(
            span, "`" + word + "` needs a " + word + ", but this is " + Values.describe(bound));
      }
    };
  }

  public static Code method(Name name, FunctionCode definition, boolean isBlock) {
    return new Code(name.span()) {
      /**
       * The method, if it uses none of the script's variables. Later runs then reuse its traces.
       */
      private volatile @Nullable MethodFunction closed;

      @Override
      public Object value(Object[] frame, RunState run) {
        MethodFunction method = closed;
        if (method == null) {
          Closure closure = definition.value(frame, run);
          MethodBlock block = isBlock ? new MethodBlock(closure, span, run.evaluator()) : null;
          method = new MethodFunction(closure, block, closure.signature());
          closed = definition.isClosed() ? method : null;
        }
        return method;
      }
    };
  }

  public static Code tuning(TuningSignature definition, FunctionCode body) {
    return new Code(body.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return new TuningFunction(definition, body.value(frame, run));
      }
    };
  }

  public static Code noise(Name name, FunctionCode block) {
    return new Code(name.span()) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Closure closure = block.value(frame, run);
        return new NoiseValue(new NoiseBlock(closure, span, run.evaluator(), run), closure.name());
      }
    };
  }
}
