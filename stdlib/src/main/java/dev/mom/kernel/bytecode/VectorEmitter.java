package dev.mom.kernel.bytecode;

import static dev.mom.kernel.bytecode.VectorApi.BITS;
import static dev.mom.kernel.bytecode.VectorApi.MASK;
import static dev.mom.kernel.bytecode.VectorApi.NUMBERS;
import static dev.mom.kernel.bytecode.VectorApi.VECTOR;
import static dev.mom.kernel.bytecode.VectorApi.method;

import dev.mom.graph.Op;
import dev.mom.kernel.bytecode.LoopBody.Apply;
import dev.mom.work.Simd;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * A loop on the Vector API. It uses only operations that IEEE 754 rounds exactly, so it gives the
 * scalar loop's bits. A loop that sums leaves out the indices that fill no whole vector.
 */
public final class VectorEmitter extends LoopEmitter {
  private static final Type OPERATORS = VectorApi.type("VectorOperators");
  private static final Type BINARY = VectorApi.type("VectorOperators$Binary");
  private static final Type COMPARISON = VectorApi.type("VectorOperators$Comparison");

  private final VectorApi api;

  VectorEmitter(GeneratorAdapter code, LoopBody body) {
    super(code, body);
    this.api = new VectorApi(code);
  }

  public static boolean supports(Op op) {
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY, MULTIPLY_ADD, DIVIDE, MIN, MAX, NEGATE, ABS, SQRT -> true;
      case LESS, LESS_OR_EQUAL, EQUAL, SELECT -> true;
      default -> op.isBitwise();
    };
  }

  @Override
  int lanes() {
    return Simd.lanes();
  }

  @Override
  Type typeOf(Form form) {
    return switch (form) {
      case NUMBER -> NUMBERS;
      case BITS -> BITS;
      case TRUTH -> MASK;
    };
  }

  @Override
  void load(Runnable place) {
    api.load(place);
  }

  @Override
  void store(int local, Runnable place) {
    code.loadLocal(local);
    api.store(place);
  }

  @Override
  void broadcast(Form form, Runnable lane) {
    api.broadcast(typeOf(form), lane);
  }

  @Override
  void convert(Runnable value, Form from, Form to) {
    if (from == Form.TRUTH) {
      pushNumber(0);
      pushNumber(1);
      value.run();
      blend();
      return;
    }
    value.run();
    if (to == Form.TRUTH) {
      code.getStatic(OPERATORS, "NE", COMPARISON);
      pushNumber(0);
      compare();
    } else if (to == Form.BITS) {
      api.asBits();
    } else {
      api.asNumbers();
    }
  }

  @Override
  void apply(Apply apply) {
    switch (apply.op()) {
      case ADD -> named(apply, NUMBERS, "add");
      case SUBTRACT -> named(apply, NUMBERS, "sub");
      case MULTIPLY -> named(apply, NUMBERS, "mul");
      case DIVIDE -> named(apply, NUMBERS, "div");
      case MIN -> named(apply, NUMBERS, "min");
      case MAX -> named(apply, NUMBERS, "max");
      case NEGATE -> named(apply, NUMBERS, "neg");
      case ABS -> named(apply, NUMBERS, "abs");
      case SQRT -> named(apply, NUMBERS, "sqrt");
      case BITS_ADD -> named(apply, BITS, "add");
      case BITS_MULTIPLY -> named(apply, BITS, "mul");
      case BITS_AND -> named(apply, BITS, "and");
      case BITS_OR -> named(apply, BITS, "or");
      case LESS -> compare(apply, "LT");
      case LESS_OR_EQUAL -> compare(apply, "LE");
      case EQUAL -> compare(apply, "EQ");
      case MULTIPLY_ADD -> {
        push(apply.arguments().get(0), Form.NUMBER);
        push(apply.arguments().get(1), Form.NUMBER);
        api.multiplyAdd(() -> push(apply.arguments().get(2), Form.NUMBER));
      }
      case BITS_XOR -> {
        push(apply.arguments().get(0), Form.BITS);
        code.getStatic(OPERATORS, "XOR", VectorApi.type("VectorOperators$Associative"));
        push(apply.arguments().get(1), Form.BITS);
        code.invokeVirtual(BITS, method("lanewise", BITS, BINARY, VECTOR));
      }
      case BITS_SHIFT -> {
        pushArguments(apply);
        code.getStatic(OPERATORS, apply.shift() < 0 ? "LSHR" : "LSHL", BINARY);
        code.push((long) Math.abs(apply.shift()));
        code.invokeVirtual(BITS, method("lanewise", BITS, BINARY, Type.LONG_TYPE));
      }
      case SELECT -> {
        push(apply.arguments().get(2), Form.NUMBER);
        push(apply.arguments().get(1), Form.NUMBER);
        push(apply.arguments().get(0), Form.TRUTH);
        blend();
      }
      default -> throw new IllegalArgumentException(apply.op() + " has no vector instruction");
    }
  }

  @Override
  void add() {
    api.binary(NUMBERS, "add");
  }

  private void named(Apply apply, Type type, String name) {
    pushArguments(apply);
    if (apply.op().arity() == 1) {
      api.unary(type, name);
    } else {
      api.binary(type, name);
    }
  }

  private void compare(Apply apply, String relation) {
    push(apply.arguments().get(0), Form.NUMBER);
    code.getStatic(OPERATORS, relation, COMPARISON);
    push(apply.arguments().get(1), Form.NUMBER);
    compare();
  }

  private void compare() {
    code.invokeVirtual(NUMBERS, method("compare", MASK, COMPARISON, VECTOR));
  }

  private void blend() {
    code.invokeVirtual(NUMBERS, method("blend", NUMBERS, VECTOR, MASK));
  }

  private void pushNumber(double number) {
    broadcast(Form.NUMBER, () -> code.push(number));
  }
}
