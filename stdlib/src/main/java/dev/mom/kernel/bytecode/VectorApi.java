package dev.mom.kernel.bytecode;

import dev.mom.work.Fma;
import dev.mom.work.Simd;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes calls to the Vector API, on vectors of {@link Simd#lanes} numbers. */
final class VectorApi {
  static final Type NUMBERS = type("DoubleVector");
  static final Type BITS = type("LongVector");
  static final Type MASK = type("VectorMask");
  static final Type VECTOR = type("Vector");
  private static final Type SPECIES = type("VectorSpecies");
  private static final Type ARRAY = Type.getType(double[].class);

  private final GeneratorAdapter code;

  VectorApi(GeneratorAdapter code) {
    this.code = code;
  }

  /** Pushes the vector at the array and index that {@code place} pushes. */
  void load(Runnable place) {
    pushSpecies(NUMBERS);
    place.run();
    code.invokeStatic(NUMBERS, method("fromArray", NUMBERS, SPECIES, ARRAY, Type.INT_TYPE));
  }

  /** Pops a vector into the array and index that {@code place} pushes. */
  void store(Runnable place) {
    place.run();
    code.invokeVirtual(NUMBERS, method("intoArray", Type.VOID_TYPE, ARRAY, Type.INT_TYPE));
  }

  /** Pushes a vector of numbers or of bits, with the double or long that {@code lane} pushes. */
  void broadcast(Type type, Runnable lane) {
    pushSpecies(type);
    lane.run();
    Type element = type.equals(BITS) ? Type.LONG_TYPE : Type.DOUBLE_TYPE;
    code.invokeStatic(type, method("broadcast", type, SPECIES, element));
  }

  /** Replaces two vectors on the stack by the result of the named method. */
  void binary(Type type, String name) {
    code.invokeVirtual(type, method(name, type, VECTOR));
  }

  /** Replaces a vector on the stack by the result of the named method. */
  void unary(Type type, String name) {
    code.invokeVirtual(type, method(name, type));
  }

  /** Takes the numbers on the stack for bits. */
  void asBits() {
    code.invokeVirtual(NUMBERS, method("reinterpretAsLongs", BITS));
  }

  /** Takes the bits on the stack for numbers. */
  void asNumbers() {
    code.invokeVirtual(BITS, method("reinterpretAsDoubles", NUMBERS));
  }

  /** Replaces two vectors on the stack by their product plus what {@code term} pushes. */
  void multiplyAdd(Runnable term) {
    if (Fma.IN_HARDWARE) {
      term.run();
      code.invokeVirtual(NUMBERS, method("fma", NUMBERS, VECTOR, VECTOR));
    } else {
      binary(NUMBERS, "mul");
      term.run();
      binary(NUMBERS, "add");
    }
  }

  private void pushSpecies(Type type) {
    code.getStatic(type, "SPECIES_" + Simd.lanes() * Double.SIZE, SPECIES);
  }

  static Method method(String name, Type result, Type... arguments) {
    return new Method(name, result, arguments);
  }

  static Type type(String name) {
    return Type.getObjectType("jdk/incubator/vector/" + name);
  }
}
