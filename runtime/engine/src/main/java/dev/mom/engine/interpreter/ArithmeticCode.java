package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.Arithmetic;
import dev.mom.engine.operation.Products;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Values;
import dev.mom.graph.Op;
import dev.mom.problem.ProblemClass;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import org.jspecify.annotations.Nullable;

/** An arithmetic operator. */
public final class ArithmeticCode extends BinaryCode {
  private final Op elementwise;

  public ArithmeticCode(Span span, BinaryOp op, Code left, Code right) {
    super(span, op, left, right);
    elementwise =
        switch (op) {
          case ADD -> Op.ADD;
          case SUBTRACT -> Op.SUBTRACT;
          case MULTIPLY, MATMUL -> Op.MULTIPLY;
          case DIVIDE -> Op.DIVIDE;
          case REMAINDER -> Op.MODULO;
          case POWER -> Op.POWER;
          default -> throw new IllegalArgumentException(op + " is not arithmetic");
        };
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    return run.box(number(frame, run));
  }

  @Override
  double number(Object[] frame, RunState run) {
    double a = leftNumber(frame, run);
    if (Double.isNaN(a)) {
      return run.unbox(apply(run.box(a), right.value(frame, run), run));
    }
    double b = rightNumber(frame, run);
    if (Double.isNaN(b) || op == BinaryOp.MATMUL) {
      return run.unbox(apply(a, run.box(b), run));
    }
    if (op == BinaryOp.ADD) {
      return a + b;
    } else if (op == BinaryOp.SUBTRACT) {
      return a - b;
    } else if (op == BinaryOp.MULTIPLY) {
      return a * b;
    }
    return op == BinaryOp.DIVIDE ? a / b : elementwise.apply(a, b);
  }

  @Override
  Object valueOrRope(Object[] frame, RunState run) {
    if (op != BinaryOp.ADD) {
      return value(frame, run);
    }
    Object a = left.valueOrRope(frame, run);
    Object b = right.valueOrRope(frame, run);
    try {
      return Rope.isText(a) && Rope.isText(b)
          ? Rope.join(a, b, run)
          : apply(Rope.flat(a, run), Rope.flat(b, run), run);
    } catch (Refusal | Stopped failure) {
      throw Fault.of(span, failure);
    }
  }

  private Object apply(Object a, Object b, RunState run) {
    try {
      if (Kind.NUMERIC.accepts(a) && Kind.NUMERIC.accepts(b)) {
        return run.counted(
            op == BinaryOp.MATMUL
                ? Products.times(a, b, run)
                : Arithmetic.apply(elementwise, a, b, spare(a, b), run));
      } else if (op == BinaryOp.ADD && a instanceof String x && b instanceof String y) {
        Values.reserveText((long) x.length() + y.length(), run);
        return x + y;
      } else if (op == BinaryOp.ADD && a instanceof NoiseValue x && b instanceof NoiseValue y) {
        run.reserve(Values.ITEM_BYTES * (x.name().length() + y.name().length()));
        return x.plus(y);
      } else if (op == BinaryOp.ADD
          && a instanceof ProblemValue x
          && x.problem() instanceof ProblemClass
          && b instanceof ProblemValue y
          && y.problem() instanceof ProblemClass) {
        return x.plus(y);
      }
    } catch (Refusal | Stopped failure) {
      throw Fault.of(span, failure);
    }
    String problem = cannotTake(a, b);
    if (a instanceof NoiseValue != b instanceof NoiseValue) {
      throw new Fault(
          span,
          problem,
          "a noise is no random number: `uniform()` and `normal()` draw those only in a `noise` block",
          "give a noise to a run, as in `run(problem, tuning, noise: uniform())`");
    }
    throw op == BinaryOp.ADD && (a instanceof String || b instanceof String)
        ? new Fault(span, problem, "put a value into a string with braces, as in \"k = {k}\"")
        : new Fault(span, problem);
  }

  /**
   * An operand that is an intermediate result, as a * x is in a * x + b, and so has no other use.
   */
  private @Nullable Object spare(Object a, Object b) {
    return isIntermediate(left, a) ? a : isIntermediate(right, b) ? b : null;
  }

  private static boolean isIntermediate(Code operand, Object value) {
    return value instanceof Items
        && operand instanceof ArithmeticCode inner
        && inner.op != BinaryOp.MATMUL;
  }

  /** A sign before a value. */
  public static Code sign(Span span, boolean negates, Code operand) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return run.box(number(frame, run));
      }

      @Override
      double number(Object[] frame, RunState run) {
        double number = operand.number(frame, run);
        if (!Double.isNaN(number)) {
          return negates ? -number : number;
        }
        Object value = run.box(number);
        if (!Kind.NUMERIC.accepts(value)) {
          throw new Fault(span, "a sign cannot stand before " + Values.describe(value));
        }
        try {
          return run.unbox(negates ? run.counted(Arithmetic.apply(Op.NEGATE, value, run)) : value);
        } catch (Refusal | Stopped failure) {
          throw Fault.of(span, failure);
        }
      }
    };
  }
}
