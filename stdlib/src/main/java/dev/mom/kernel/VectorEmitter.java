package dev.mom.kernel;

import dev.mom.graph.Op;
import dev.mom.kernel.LoopBody.Apply;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * A loop on the Vector API. It uses only operations that IEEE 754 rounds exactly, and no fused
 * multiply-add, so it gives the scalar loop's bits on every machine.
 */
final class VectorEmitter extends LoopEmitter {
  private static final Type NUMBERS = api("DoubleVector");
  private static final Type BITS = api("LongVector");
  private static final Type MASK = api("VectorMask");
  private static final Type VECTOR = api("Vector");
  private static final Type SPECIES = api("VectorSpecies");
  private static final Type OPERATORS = api("VectorOperators");
  private static final Type BINARY = api("VectorOperators$Binary");
  private static final Type COMPARISON = api("VectorOperators$Comparison");
  private static final Type ARRAY = Type.getType(double[].class);

  private final int lanes;
  private final Type owner;

  VectorEmitter(GeneratorAdapter code, LoopBody body, int lanes, Type owner) {
    super(code, body);
    this.lanes = lanes;
    this.owner = owner;
  }

  static boolean supports(Op op) {
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX, NEGATE, ABS, SQRT -> true;
      case LESS, LESS_OR_EQUAL, EQUAL, SELECT -> true;
      default -> op.isBitwise();
    };
  }

  @Override
  int lanes() {
    return lanes;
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
  void beforeLoad() {
    pushSpecies();
  }

  @Override
  void load() {
    code.invokeStatic(NUMBERS, method("fromArray", NUMBERS, SPECIES, ARRAY, Type.INT_TYPE));
  }

  @Override
  void store(int local, Runnable place) {
    code.loadLocal(local);
    place.run();
    code.invokeVirtual(NUMBERS, method("intoArray", Type.VOID_TYPE, ARRAY, Type.INT_TYPE));
  }

  @Override
  void broadcast(int local) {
    broadcast(() -> code.loadLocal(local));
  }

  @Override
  void convert(Runnable value, Form from, Form to) {
    if (from == Form.TRUTH) {
      broadcast(() -> code.push(0.0));
      broadcast(() -> code.push(1.0));
      value.run();
      blend();
      return;
    }
    value.run();
    if (to == Form.TRUTH) {
      code.getStatic(OPERATORS, "NE", COMPARISON);
      broadcast(() -> code.push(0.0));
      compare();
    } else {
      String name = to == Form.BITS ? "reinterpretAsLongs" : "reinterpretAsDoubles";
      code.invokeVirtual(typeOf(from), method(name, typeOf(to)));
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
      case BITS_XOR -> {
        push(apply.arguments().get(0), Form.BITS);
        code.getStatic(OPERATORS, "XOR", api("VectorOperators$Associative"));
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
    code.invokeVirtual(NUMBERS, method("add", NUMBERS, VECTOR));
  }

  @Override
  void finish(int extent) {
    Label done = code.newLabel();
    code.loadArg(COUNTER);
    code.loadLocal(extent);
    code.ifICmp(GeneratorAdapter.GE, done);
    code.loadThis();
    code.getField(owner, Loops.REMAINDER, Loops.STAGE);
    code.loadArgs();
    code.invokeVirtual(Loops.STAGE, Loops.RUN);
    code.mark(done);
  }

  private void named(Apply apply, Type type, String name) {
    pushArguments(apply);
    code.invokeVirtual(
        type, apply.op().arity() == 1 ? method(name, type) : method(name, type, VECTOR));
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

  private void broadcast(Runnable number) {
    pushSpecies();
    number.run();
    code.invokeStatic(NUMBERS, method("broadcast", NUMBERS, SPECIES, Type.DOUBLE_TYPE));
  }

  private void pushSpecies() {
    code.getStatic(NUMBERS, "SPECIES_" + lanes * Double.SIZE, SPECIES);
  }

  private static Method method(String name, Type result, Type... arguments) {
    return new Method(name, result, arguments);
  }

  private static Type api(String name) {
    return Type.getObjectType("jdk/incubator/vector/" + name);
  }
}
