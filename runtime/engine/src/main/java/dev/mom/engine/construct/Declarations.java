package dev.mom.engine.construct;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Closure;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FunctionCode;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.trace.NoiseBlock;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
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
          return noise.named(name);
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
          method = new MethodFunction(definition.value(frame, run), isBlock, run);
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
        return noise(block.value(frame, run), run);
      }
    };
  }

  private static NoiseValue noise(Closure block, RunState run) {
    NoiseValue noise =
        new NoiseValue(new NoiseBlock(block, block.span(), run.evaluator(), run), block.name());
    noise.rememberOrigin(() -> Recipe.of(Recipe.Form.NOISE_BLOCK, block));
    return noise;
  }

  /** Makes a method, a declared tuning or a block's value again from its recipe. */
  public static Object restore(Recipe recipe, RunState run) {
    return switch (recipe.form()) {
      case METHOD ->
          new MethodFunction(recipe.part(0, Closure.class), recipe.part(1, Boolean.class), run);
      case RENAMED_METHOD ->
          recipe.part(0, MethodFunction.class).named(recipe.part(1, String.class));
      case DECLARED_TUNING -> {
        Closure body = recipe.part(0, Closure.class);
        yield new TuningFunction(new TuningSignature(body.signature()), body);
      }
      case PARTIAL_TUNING ->
          recipe.part(0, TuningFunction.class).with(recipe.part(1, RecordValue.class));
      case NOISE_BLOCK -> noise(recipe.part(0, Closure.class), run);
      case PROBLEM_BLOCK -> ProblemBlock.problem(recipe.part(0, RecordValue.class), "problem", run);
      default -> throw new IllegalArgumentException(recipe.form() + " is no declaration");
    };
  }

  /** A problem, a noise or a tuning under another name. */
  public static Object renamed(Object value, String name) {
    if (value instanceof ProblemValue problem) {
      return problem.named(name);
    } else if (value instanceof NoiseValue noise) {
      return noise.named(name);
    }
    return value instanceof TuningValue tuning
        ? tuning.named(name)
        : ((TuningFunction) value).named(name);
  }
}
