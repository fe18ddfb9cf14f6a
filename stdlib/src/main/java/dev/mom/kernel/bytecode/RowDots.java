package dev.mom.kernel.bytecode;

import static dev.mom.kernel.bytecode.Bytecode.keep;
import static dev.mom.kernel.bytecode.VectorApi.BITS;
import static dev.mom.kernel.bytecode.VectorApi.NUMBERS;

import dev.mom.work.Simd;
import dev.mom.work.WarmedCode;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * The products of short rows with one vector, which stays in registers. A row is straight code, so
 * the processor runs far enough ahead to fetch several rows from memory at once.
 */
public abstract class RowDots {
  /** A product is kept as so many partial sums, and a row is read in groups of this length. */
  public static final int GROUP = 8;

  private static final Method RUN = new Method("run", "([D[III[DI[D)V");
  private static final int LENGTH = 3;
  private static final int X = 4;
  private static final int X_AT = 5;
  private static final int PARTIALS = 6;

  /** From index n on, this holds a mask that keeps the last n numbers of a group. */
  static final double[] MASKS = new double[2 * GROUP];

  static {
    Arrays.fill(MASKS, GROUP, 2 * GROUP, Double.longBitsToDouble(-1));
  }

  private static final RowLoop.Family<RowDots> FAMILY =
      new RowLoop.Family<>(
          groups -> WarmedCode.generated(() -> compile(groups), code -> exercise(code, groups)));

  RowDots() {}

  /**
   * Writes each row's partial sums, row after row. Entry j goes to sum j mod 8, except in the last
   * group, which ends with the row and leaves out the entries that it shares with the one before.
   */
  public abstract void run(
      double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] partials);

  /** The greatest length. With AVX2, some of the vector then waits on the stack. */
  public static int longest() {
    return RowLoop.MOST_VECTORS * Math.min(GROUP, 2 * Simd.lanes());
  }

  /** The code for a length from {@link #GROUP} to {@link #longest}, or null while it is slow. */
  public static @Nullable RowDots ifReady(int length) {
    return FAMILY.ifReady((length + GROUP - 1) / GROUP);
  }

  private static IntConsumer exercise(RowDots code, int groups) {
    double[] zeros = new double[Math.max(groups, WarmedCode.PASSES) * GROUP];
    int[] starts = new int[WarmedCode.PASSES];
    return count -> code.run(zeros, starts, count, groups * GROUP, zeros, 0, zeros);
  }

  private static RowDots compile(int groups) {
    return HiddenClasses.implement(RowDots.class, "Of" + groups, RUN, code -> emit(code, groups));
  }

  private static void emit(GeneratorAdapter code, int groups) {
    VectorApi api = new VectorApi(code);
    RowLoop loop = new RowLoop(code);
    int lanes = Simd.lanes();
    int sums = GROUP / lanes;
    int whole = (groups - 1) * sums;
    Runnable[] offsets = new Runnable[groups * sums];
    int[] masks = new int[offsets.length];
    int[] factors = new int[offsets.length];
    for (int v = 0; v < offsets.length; v++) {
      int column = v * lanes;
      int fromEnd = column - groups * GROUP;
      offsets[v] = v < whole ? () -> code.push(column) : loop.argumentPlus(LENGTH, fromEnd);
      if (v >= whole) {
        api.load(
            () -> {
              code.getStatic(Type.getType(RowDots.class), "MASKS", Type.getType(double[].class));
              loop.argumentPlus(LENGTH, fromEnd + GROUP - whole * lanes).run();
            });
        api.asBits();
        masks[v] = keep(code, BITS);
      }
      api.load(loop.place(X, X_AT, offsets[v]));
      if (v >= whole) {
        mask(code, api, masks[v]);
      }
      factors[v] = keep(code, NUMBERS);
    }
    loop.forEachRow(
        () -> code.push(0),
        () -> {
          for (int sum = 0; sum < sums; sum++) {
            api.broadcast(NUMBERS, () -> code.push(0.0));
            for (int v = sum; v < offsets.length; v += sums) {
              int soFar = keep(code, NUMBERS);
              // As the second factor, a load becomes part of the instruction.
              code.loadLocal(factors[v]);
              api.load(loop.inRow(offsets[v]));
              if (v >= whole) {
                mask(code, api, masks[v]);
              }
              api.multiplyAdd(() -> code.loadLocal(soFar));
            }
            api.store(loop.byRow(PARTIALS, GROUP, sum * lanes));
          }
        });
  }

  private static void mask(GeneratorAdapter code, VectorApi api, int mask) {
    api.asBits();
    code.loadLocal(mask);
    api.binary(BITS, "and");
    api.asNumbers();
  }
}
