package dev.mom.kernel.bytecode;

import dev.mom.graph.Op;
import dev.mom.work.Simd;
import java.util.List;

/**
 * A fused loop as instructions. It holds no length, no address and none of a script's numbers, so
 * one compiled class serves every dimension and every tuning.
 *
 * @param once whether the body runs a single time, with no loop around it
 * @param fewSums how many partial sums each periodic store has, or 0 if registers cannot hold them
 * @param ragged whether the extent is no multiple of the widest vector
 */
public record LoopBody(boolean once, int fewSums, boolean ragged, List<Instruction> instructions) {
  public static final int MOST_HELD_SUMS = RegisterSums.MOST_REGISTERS * Simd.MOST_LANES;

  /** An instruction's result is known by the instruction's position. */
  public sealed interface Instruction {}

  /** How a place in memory is indexed by the loop's counter i. */
  public enum Access {
    /** At i. */
    STREAM,
    /** Not at all: one number serves the whole loop. */
    FIXED,
    /** At i modulo a power of two. A store adds to what is there. */
    PERIODIC
  }

  public record Load(int place, Access access) implements Instruction {}

  public record Literal(long bits) implements Instruction {}

  public record Store(int place, Access access, int value) implements Instruction {}

  public record Apply(Op op, int shift, List<Integer> arguments) implements Instruction {}

  /**
   * Whether a vector loop ends on a vector that overlaps the one before. No loop reads what it
   * writes, so only a sum would notice.
   */
  boolean overlapsAtEnd() {
    return ragged && fewSums == 0;
  }

  public boolean runsOnVectors() {
    return !once
        && instructions.stream()
            .allMatch(each -> !(each instanceof Apply apply) || VectorEmitter.supports(apply.op()));
  }
}
