package dev.mom.kernel.bytecode;

import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Short runs of bytecode that every kind of generated loop has. */
final class Bytecode {
  private Bytecode() {}

  /** Moves the top of the stack into a new local. */
  static int keep(GeneratorAdapter code, Type type) {
    int local = code.newLocal(type);
    code.storeLocal(local);
    return local;
  }

  /** Makes the method return at once when the count is 0. The JIT warm-up makes many such calls. */
  static void returnIfZero(GeneratorAdapter code, Runnable count) {
    Label work = code.newLabel();
    count.run();
    code.ifZCmp(GeneratorAdapter.NE, work);
    code.returnValue();
    code.mark(work);
  }
}
