package dev.mom.kernel.bytecode;

import static dev.mom.kernel.bytecode.Bytecode.keep;
import static dev.mom.kernel.bytecode.VectorApi.NUMBERS;

import dev.mom.work.Simd;
import dev.mom.work.WarmedCode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Computes a block of a matrix product in registers, from factors that stay where they are. The
 * distances between the left factor's entries are constants of the code, so the JIT can take their
 * bounds checks out of the loop. Each entry's terms are added one after another, with {@link
 * dev.mom.work.Fma}.
 */
public abstract class ProductBlock {
  /**
   * A block's size, and the distances between the left factor's entries.
   *
   * @param width at least one vector, and the block at most {@link #mostVectors}
   * @param leftDown from an entry to the one below it
   * @param leftAcross from an entry to the one on its right
   */
  public record Layout(int rows, int width, int leftDown, int leftAcross) {}

  private static final Method RUN = new Method("run", "([DI[DI[DI[DIII)V");

  // Each array is followed by its index.
  private static final int LEFT = 0;
  private static final int RIGHT = 2;
  private static final int ADDEND = 4;
  private static final int SUM = 6;

  private static final int DEPTH = 8;
  private static final int COLUMNS = 9;

  /** Enough for some dozens of networks. A host that goes on to others lets the old code go. */
  private static final int MOST_KEPT = 256;

  private static final Map<Layout, WarmedCode<ProductBlock>> KEPT = new ConcurrentHashMap<>();

  ProductBlock() {}

  /**
   * Writes the product of {@code depth} terms, plus one row of addends in each of its rows.
   *
   * @param columns from an entry of the right factor, or of the sum, to the one below it
   */
  public abstract void run(
      double[] left,
      int leftAt,
      double[] right,
      int rightAt,
      double[] addend,
      int addendAt,
      double[] sum,
      int sumAt,
      int depth,
      int columns);

  /** Half of the registers, as the JIT loads all of a pass's factors before it multiplies. */
  public static int mostVectors() {
    return Simd.lanes() == 8 ? 16 : 8;
  }

  public static WarmedCode<ProductBlock> of(Layout layout) {
    if (KEPT.size() >= MOST_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(
        layout, it -> WarmedCode.generated(() -> compile(it), code -> exercise(code, it)));
  }

  private static IntConsumer exercise(ProductBlock code, Layout layout) {
    int longest = Math.max(layout.width, Math.max(layout.leftDown, layout.leftAcross));
    double[] zeros = new double[(WarmedCode.PASSES + layout.rows) * longest];
    return depth -> code.run(zeros, 0, zeros, 0, zeros, 0, zeros, 0, depth, layout.width);
  }

  private static ProductBlock compile(Layout layout) {
    String size = "Of" + layout.rows + "By" + layout.width;
    return HiddenClasses.implement(ProductBlock.class, size, RUN, code -> emit(code, layout));
  }

  /** The last vector ends with the block. Where it overlaps the one before, both sum the same. */
  private static void emit(GeneratorAdapter code, Layout layout) {
    VectorApi api = new VectorApi(code);
    Bytecode.returnIfZero(code, () -> code.loadArg(DEPTH));
    int vectors = (layout.width - 1) / Simd.lanes() + 1;
    int[] columns = new int[vectors];
    int[][] sums = new int[layout.rows][vectors];
    for (int v = 0; v < vectors; v++) {
      columns[v] = Math.min(v * Simd.lanes(), layout.width - Simd.lanes());
      api.load(place(code, ADDEND, columns[v]));
      int addend = keep(code, NUMBERS);
      for (int[] row : sums) {
        code.loadLocal(addend);
        row[v] = keep(code, NUMBERS);
      }
    }
    // The indices themselves move on, as deriving them from a count takes a third of the loop.
    code.loadArg(DEPTH);
    code.push(layout.leftAcross);
    code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
    code.loadArg(LEFT + 1);
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    int end = keep(code, Type.INT_TYPE);
    Label top = code.mark();
    int[] rights = new int[vectors];
    for (int v = 0; v < vectors; v++) {
      api.load(place(code, RIGHT, columns[v]));
      rights[v] = keep(code, NUMBERS);
    }
    for (int row = 0; row < layout.rows; row++) {
      addTerms(code, place(code, LEFT, row * layout.leftDown), rights, sums[row]);
    }
    advance(code, LEFT, () -> code.push(layout.leftAcross));
    advance(code, RIGHT, () -> code.loadArg(COLUMNS));
    code.loadArg(LEFT + 1);
    code.loadLocal(end);
    code.ifICmp(GeneratorAdapter.LT, top);
    for (int row = 0; row < layout.rows; row++) {
      for (int v = 0; v < vectors; v++) {
        code.loadLocal(sums[row][v]);
        api.store(place(code, SUM, columns[v]));
      }
      advance(code, SUM, () -> code.loadArg(COLUMNS));
    }
  }

  /** Adds one entry of the left factor, times some vectors of the right one, to a row's sums. */
  private static void addTerms(GeneratorAdapter code, Runnable left, int[] rights, int[] sums) {
    VectorApi api = new VectorApi(code);
    api.broadcast(
        NUMBERS,
        () -> {
          left.run();
          code.arrayLoad(Type.DOUBLE_TYPE);
        });
    int weight = keep(code, NUMBERS);
    for (int v = 0; v < sums.length; v++) {
      int sum = sums[v];
      code.loadLocal(rights[v]);
      code.loadLocal(weight);
      api.multiplyAdd(() -> code.loadLocal(sum));
      code.storeLocal(sum);
    }
  }

  /** Pushes an array, and its index plus an offset. */
  private static Runnable place(GeneratorAdapter code, int array, int offset) {
    return () -> {
      code.loadArg(array);
      code.loadArg(array + 1);
      code.push(offset);
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    };
  }

  private static void advance(GeneratorAdapter code, int array, Runnable stride) {
    code.loadArg(array + 1);
    stride.run();
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    code.storeArg(array + 1);
  }
}
