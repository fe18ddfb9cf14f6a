package dev.mom.engine.interpreter;

import dev.mom.syntax.BinaryOp;

/**
 * Code for the commonest operations, a local and a number as in {@code n - 1} or {@code n < 2}. It
 * is small enough for the JIT to inline, and leaves any other value to the general code.
 */
public final class FastPaths {
  private FastPaths() {}

  /** Quicker code with the same result, or else the code itself. */
  public static Code of(BinaryCode code) {
    if (code.left instanceof Variables.Local local
        && code.right instanceof Variables.Constant constant
        && constant.value instanceof Double number
        && !number.isNaN()) {
      if (code instanceof Comparison comparison) {
        return compareWithConstant(comparison, local.slot, number);
      } else if (code.op == BinaryOp.ADD || code.op == BinaryOp.SUBTRACT) {
        return addConstant(code, local.slot, code.op == BinaryOp.ADD ? number : -number);
      }
    }
    return code;
  }

  /** Lets {@code len} read a string that is being built without joining its pieces. */
  public static Code of(CallCode call) {
    int slot = call.measuredSlot();
    if (slot == 0) {
      return call;
    }
    return new Code(call.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return frame[slot] instanceof Rope rope
            ? (Object) (double) rope.codePoints
            : call.value(frame, run);
      }
    };
  }

  private static Code addConstant(Code general, int slot, double shift) {
    return new Code(general.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return frame[slot] instanceof Double x ? (Object) (x + shift) : general.value(frame, run);
      }

      @Override
      double number(Object[] frame, RunState run) {
        return frame[slot] instanceof Double x ? x + shift : general.number(frame, run);
      }
    };
  }

  private static Code compareWithConstant(Comparison general, int slot, double bound) {
    return new Code(general.span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return frame[slot] instanceof Double x && !x.isNaN()
            ? (Object) general.holds(x, bound)
            : general.value(frame, run);
      }
    };
  }
}
