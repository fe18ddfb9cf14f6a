package dev.mom.kernel.bytecode;

import dev.mom.work.Simd;
import dev.mom.work.WarmedCode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.commons.Method;

/**
 * A loop body compiled to a scalar class and, on demand, a vector class. Recently used loops are
 * cached, since the JIT has already compiled them.
 */
public final class CompiledLoop {
  private static final Method RUN = new Method("run", "([D[II)V");
  private static final int KEPT = 1024;
  private static final Map<LoopBody, CompiledLoop> COMPILED = new LinkedHashMap<>(16, 0.75f, true);

  public final Stage onScalars;
  private final LoopBody body;
  private @Nullable WarmedCode<Stage> onVectors;

  private CompiledLoop(LoopBody body) {
    this.body = body;
    onScalars =
        HiddenClasses.implement(
            Stage.class, "OnScalars", RUN, code -> new ScalarEmitter(code, body).emit());
  }

  public static synchronized CompiledLoop of(LoopBody body) {
    CompiledLoop loop = COMPILED.computeIfAbsent(body, CompiledLoop::new);
    if (COMPILED.size() > KEPT) {
      COMPILED.remove(COMPILED.keySet().iterator().next());
    }
    return loop;
  }

  /** The loop on the Vector API for an extent, or null while that is still slow. */
  public synchronized @Nullable Stage onVectors(long extent) {
    if (onVectors == null) {
      onVectors = WarmedCode.generated(this::compileForVectors, this::exercise);
    }
    Stage wholeVectors = onVectors.ifReady();
    return wholeVectors == null || extent % Simd.lanes() == 0 || body.overlapsAtEnd()
        ? wholeVectors
        : new WithRemainder(wholeVectors, onScalars, (int) extent & -Simd.lanes());
  }

  private Stage compileForVectors() {
    return HiddenClasses.implement(
        Stage.class, "OnVectors", RUN, code -> new VectorEmitter(code, body).emit());
  }

  private IntConsumer exercise(Stage stage) {
    double[] memory = new double[WarmedCode.PASSES * Simd.lanes()];
    int[] layout = new int[Stage.PLACES + body.instructions().size()];
    return passes -> {
      layout[Stage.EXTENT] = Math.max(0, passes * Simd.lanes() - 1);
      stage.run(memory, layout, 0);
    };
  }

  private static final class WithRemainder extends Stage {
    private final Stage wholeVectors;
    private final Stage remainder;
    private final int whole;

    WithRemainder(Stage wholeVectors, Stage remainder, int whole) {
      this.wholeVectors = wholeVectors;
      this.remainder = remainder;
      this.whole = whole;
    }

    @Override
    public void run(double[] memory, int[] layout, int from) {
      wholeVectors.run(memory, layout, from);
      remainder.run(memory, layout, whole);
    }
  }
}
