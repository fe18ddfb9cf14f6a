package dev.mom.kernel.bytecode;

import dev.mom.work.WarmedCode;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Writes the bytecode of a loop over some rows of a matrix. The method's first arguments are the
 * entries, the rows' starts and their count. Each {@link Runnable} here writes code that pushes
 * values on the JVM's stack.
 */
final class RowLoop {
  /** Half of AVX-512's registers, and about as much as C2 inlines. */
  static final int MOST_VECTORS = 16;

  private static final int ROWS = 0;
  private static final int STARTS = 1;
  private static final int COUNT = 2;

  /** The compiled loops of one kind, by their size. */
  static final class Family<T> {
    private final List<WarmedCode<T>> members;

    Family(IntFunction<WarmedCode<T>> ofSize) {
      members = IntStream.rangeClosed(1, MOST_VECTORS).mapToObj(ofSize).toList();
    }

    @Nullable T ifReady(int size) {
      return members.get(size - 1).ifReady();
    }
  }

  private final GeneratorAdapter code;
  private final int row;
  private final int start;

  RowLoop(GeneratorAdapter code) {
    this.code = code;
    row = code.newLocal(Type.INT_TYPE);
    start = code.newLocal(Type.INT_TYPE);
    Bytecode.returnIfZero(code, () -> code.loadArg(COUNT));
  }

  /** Repeats a body for each row, which is taken to begin at the column that is pushed. */
  void forEachRow(Runnable column, Runnable body) {
    code.push(0);
    code.storeLocal(row);
    Label top = code.mark();
    byRow(STARTS, 1, 0).run();
    code.arrayLoad(Type.INT_TYPE);
    plus(column);
    code.storeLocal(start);
    body.run();
    code.iinc(row, 1);
    code.loadLocal(row);
    code.loadArg(COUNT);
    code.ifICmp(GeneratorAdapter.LT, top);
  }

  /** The entries, and an index in the present row. */
  Runnable inRow(Runnable offset) {
    return () -> {
      code.loadArg(ROWS);
      code.loadLocal(start);
      plus(offset);
    };
  }

  /** An array that has some entries for each row, and the index of one of the present row's. */
  Runnable byRow(int array, int each, int offset) {
    return () -> {
      code.loadArg(array);
      code.loadLocal(row);
      code.push(each);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      plus(() -> code.push(offset));
    };
  }

  /** An array, and an index that is an argument plus an offset. */
  Runnable place(int array, int at, Runnable offset) {
    return () -> {
      code.loadArg(array);
      code.loadArg(at);
      plus(offset);
    };
  }

  Runnable argumentPlus(int argument, int constant) {
    return () -> {
      code.loadArg(argument);
      plus(() -> code.push(constant));
    };
  }

  private void plus(Runnable term) {
    term.run();
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
  }
}
