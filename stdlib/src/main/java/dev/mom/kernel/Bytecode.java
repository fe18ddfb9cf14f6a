package dev.mom.kernel;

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

  /** Makes a call without work return at once, as warming up makes many. */
  static void returnIfZero(GeneratorAdapter code, Runnable count) {
    Label work = code.newLabel();
    count.run();
    code.ifZCmp(GeneratorAdapter.NE, work);
    code.returnValue();
    code.mark(work);
  }
}
