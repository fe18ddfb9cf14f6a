package dev.mom.engine.interpreter;

import dev.mom.engine.value.Values;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Span;

/**
 * An operator on two operands. It reads a local variable or a constant operand directly, which
 * saves a virtual call.
 */
abstract class BinaryCode extends Code {
  final BinaryOp op;
  final Code left;
  final Code right;
  private final int leftSlot;
  private final int rightSlot;
  private final boolean rightIsNumber;
  private final double rightNumber;

  BinaryCode(Span span, BinaryOp op, Code left, Code right) {
    super(span);
    this.op = op;
    this.left = left;
    this.right = right;
    leftSlot = left instanceof Variables.Local local ? local.slot : 0;
    rightSlot = right instanceof Variables.Local local ? local.slot : 0;
    Object constant = right instanceof Variables.Constant known ? known.value : null;
    rightIsNumber = constant instanceof Double;
    rightNumber = constant instanceof Double number ? number : 0;
  }

  final double leftNumber(Object[] frame, RunState run) {
    return leftSlot != 0 ? run.unbox(frame[leftSlot]) : left.number(frame, run);
  }

  final double rightNumber(Object[] frame, RunState run) {
    if (rightIsNumber) {
      return rightNumber;
    }
    return rightSlot != 0 ? run.unbox(frame[rightSlot]) : right.number(frame, run);
  }

  final String cannotTake(Object a, Object b) {
    return "`" + op.symbol() + "` cannot take " + Values.describe(a) + " and " + Values.describe(b);
  }
}
