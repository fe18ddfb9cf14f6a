package dev.mom.kernel.bytecode;

import static dev.mom.kernel.bytecode.Bytecode.keep;

import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Keeps a loop's partial sums in registers, where an addition need not wait for the previous one's
 * store. The registers rotate after each addition, so the loop needs no unrolling.
 */
final class RegisterSums {
  /**
   * With more partial sums than this, memory is as fast: each store ends before its sum is read
   * again.
   */
  static final int MOST_REGISTERS = 4;

  private final LoopEmitter emitter;
  private final GeneratorAdapter code;
  private final int place;
  private final int[] registers;

  /** Loads the sums of the store at an instruction, before the loop. */
  RegisterSums(LoopEmitter emitter, int instruction, int count) {
    this.emitter = emitter;
    code = emitter.code;
    place = instruction;
    registers = new int[count];
    for (int turn = 0; turn < count; turn++) {
      emitter.load(placeOf(turn));
      registers[turn] = keep(code, emitter.typeOf(LoopEmitter.Form.NUMBER));
    }
  }

  /** Adds the value on the stack to the sum whose turn it is. */
  void add() {
    code.loadLocal(registers[0]);
    emitter.add();
    for (int turn = 1; turn < registers.length; turn++) {
      code.loadLocal(registers[turn]);
      code.storeLocal(registers[turn - 1]);
    }
    code.storeLocal(registers[registers.length - 1]);
  }

  /** Stores the sums, after the loop. */
  void store() {
    for (int turn = 0; turn < registers.length; turn++) {
      emitter.store(registers[turn], placeOf(turn));
    }
  }

  private Runnable placeOf(int turn) {
    return () -> emitter.pushPlace(place, LoopBody.Access.PERIODIC, turn * emitter.lanes());
  }
}
