package dev.mom.kernel.bytecode;

import dev.mom.graph.Op;
import dev.mom.kernel.bytecode.LoopBody.Apply;
import dev.mom.work.Fma;
import java.util.Arrays;
import java.util.Locale;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** A loop on one number at a time. */
final class ScalarEmitter extends LoopEmitter {
  private static final Type NUMBER = Type.DOUBLE_TYPE;
  private static final Type BITS = Type.LONG_TYPE;

  ScalarEmitter(GeneratorAdapter code, LoopBody body) {
    super(code, body);
  }

  @Override
  int lanes() {
    return 1;
  }

  @Override
  Type typeOf(Form form) {
    return switch (form) {
      case NUMBER -> NUMBER;
      case BITS -> BITS;
      case TRUTH -> Type.INT_TYPE;
    };
  }

  @Override
  void load(Runnable place) {
    place.run();
    code.arrayLoad(NUMBER);
  }

  @Override
  void store(int local, Runnable place) {
    place.run();
    code.loadLocal(local);
    code.arrayStore(NUMBER);
  }

  @Override
  void broadcast(Form form, Runnable lane) {
    lane.run();
  }

  @Override
  void convert(Runnable value, Form from, Form to) {
    value.run();
    if (from == Form.TRUTH) {
      code.cast(Type.INT_TYPE, NUMBER);
    } else if (to == Form.TRUTH) {
      code.push(0.0);
      compare(GeneratorAdapter.NE);
    } else {
      String name = to == Form.BITS ? "doubleToRawLongBits" : "longBitsToDouble";
      code.invokeStatic(
          Type.getType(Double.class), new Method(name, typeOf(to), new Type[] {typeOf(from)}));
    }
  }

  @Override
  void apply(Apply apply) {
    Op op = apply.op();
    if (op == Op.SELECT) {
      select(apply);
      return;
    }
    if (!VectorEmitter.supports(op) && op != Op.SMALL_ANGLE) {
      code.getStatic(Type.getType(Op.class), op.name(), Type.getType(Op.class));
      pushArguments(apply);
      code.invokeVirtual(Type.getType(Op.class), onNumbers("apply", op));
      return;
    }
    pushArguments(apply);
    switch (op) {
      case ADD -> add();
      case SUBTRACT -> code.math(GeneratorAdapter.SUB, NUMBER);
      case MULTIPLY -> code.math(GeneratorAdapter.MUL, NUMBER);
      case MULTIPLY_ADD -> code.invokeStatic(Type.getType(Fma.class), onNumbers("of", op));
      case SMALL_ANGLE -> code.invokeStatic(Type.getType(Op.class), onNumbers("smallAngle", op));
      case DIVIDE -> code.math(GeneratorAdapter.DIV, NUMBER);
      case NEGATE -> code.math(GeneratorAdapter.NEG, NUMBER);
      case LESS -> compare(GeneratorAdapter.LT);
      case LESS_OR_EQUAL -> compare(GeneratorAdapter.LE);
      case EQUAL -> compare(GeneratorAdapter.EQ);
      case BITS_ADD -> code.math(GeneratorAdapter.ADD, BITS);
      case BITS_MULTIPLY -> code.math(GeneratorAdapter.MUL, BITS);
      case BITS_AND -> code.math(GeneratorAdapter.AND, BITS);
      case BITS_OR -> code.math(GeneratorAdapter.OR, BITS);
      case BITS_XOR -> code.math(GeneratorAdapter.XOR, BITS);
      case BITS_SHIFT -> {
        code.push(Math.abs(apply.shift()));
        code.math(apply.shift() < 0 ? GeneratorAdapter.USHR : GeneratorAdapter.SHL, BITS);
      }
      default ->
          code.invokeStatic(
              Type.getType(Math.class), onNumbers(op.name().toLowerCase(Locale.ROOT), op));
    }
  }

  @Override
  void add() {
    code.math(GeneratorAdapter.ADD, NUMBER);
  }

  private static Method onNumbers(String name, Op op) {
    Type[] arguments = new Type[op.arity()];
    Arrays.fill(arguments, NUMBER);
    return new Method(name, NUMBER, arguments);
  }

  private void compare(int relation) {
    Label holds = code.newLabel();
    Label end = code.newLabel();
    code.ifCmp(NUMBER, relation, holds);
    code.push(0);
    code.goTo(end);
    code.mark(holds);
    code.push(1);
    code.mark(end);
  }

  private void select(Apply apply) {
    Label keepTop = code.newLabel();
    push(apply.arguments().get(1), Form.NUMBER);
    push(apply.arguments().get(2), Form.NUMBER);
    push(apply.arguments().get(0), Form.TRUTH);
    code.ifZCmp(GeneratorAdapter.NE, keepTop);
    code.swap(NUMBER, NUMBER);
    code.mark(keepTop);
    code.pop2();
  }
}
