package dev.mom.kernel.bytecode;

import static dev.mom.kernel.bytecode.Bytecode.keep;
import static dev.mom.kernel.bytecode.VectorApi.NUMBERS;

import dev.mom.work.Simd;
import dev.mom.work.WarmedCode;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Adds up a strip of columns of weighted rows, with the sums in registers. */
public abstract class RowSums {
  private static final Method RUN = new Method("run", "([D[IIII[D[DI)V");
  private static final int FROM = 3;
  private static final int WIDTH = 4;
  private static final int WEIGHTS = 5;
  private static final int OUT = 6;
  private static final int AT = 7;

  private static final RowLoop.Family<RowSums> FAMILY =
      new RowLoop.Family<>(
          vectors -> WarmedCode.generated(() -> compile(vectors), code -> exercise(code, vectors)));

  RowSums() {}

  /**
   * Adds {@code width} entries of each row, from a column on, to {@code out} from {@code at} on.
   */
  public abstract void run(
      double[] rows,
      int[] starts,
      int count,
      int from,
      int width,
      double[] weights,
      double[] out,
      int at);

  /** The widest strip. Only AVX-512 has the registers for the most vectors and a weight. */
  public static int widest() {
    return (Simd.lanes() == 8 ? RowLoop.MOST_VECTORS : 12) * Simd.lanes();
  }

  /** The code for a width from one vector to {@link #widest}, or null while it is slow. */
  public static @Nullable RowSums ifReady(int width) {
    return FAMILY.ifReady(
        (width + Simd.lanes() - 1) >> Integer.numberOfTrailingZeros(Simd.lanes()));
  }

  private static IntConsumer exercise(RowSums code, int vectors) {
    int width = vectors * Simd.lanes();
    double[] zeros = new double[Math.max(width, WarmedCode.PASSES)];
    int[] starts = new int[WarmedCode.PASSES];
    return count -> code.run(zeros, starts, count, 0, width, zeros, zeros, 0);
  }

  private static RowSums compile(int vectors) {
    return HiddenClasses.implement(RowSums.class, "Of" + vectors, RUN, code -> emit(code, vectors));
  }

  /** The last vector ends with the strip. Where it overlaps the one before, both sum the same. */
  private static void emit(GeneratorAdapter code, int vectors) {
    VectorApi api = new VectorApi(code);
    RowLoop loop = new RowLoop(code);
    Runnable[] offsets = new Runnable[vectors];
    int[] sums = new int[vectors];
    for (int v = 0; v < vectors; v++) {
      int column = v * Simd.lanes();
      offsets[v] =
          v < vectors - 1 ? () -> code.push(column) : loop.argumentPlus(WIDTH, -Simd.lanes());
      api.load(loop.place(OUT, AT, offsets[v]));
      sums[v] = keep(code, NUMBERS);
    }
    loop.forEachRow(
        () -> code.loadArg(FROM),
        () -> {
          api.broadcast(
              NUMBERS,
              () -> {
                loop.byRow(WEIGHTS, 1, 0).run();
                code.arrayLoad(Type.DOUBLE_TYPE);
              });
          int weight = keep(code, NUMBERS);
          for (int v = 0; v < vectors; v++) {
            int sum = sums[v];
            code.loadLocal(weight);
            api.load(loop.inRow(offsets[v]));
            api.multiplyAdd(() -> code.loadLocal(sum));
            code.storeLocal(sum);
          }
        });
    for (int v = 0; v < vectors; v++) {
      code.loadLocal(sums[v]);
      api.store(loop.place(OUT, AT, offsets[v]));
    }
  }
}
