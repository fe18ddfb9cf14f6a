package dev.mom.graph;

import dev.mom.work.Budget;
import java.util.Optional;

/**
 * The Euclidean length of a vector in any units, as an operator on the vector and its sum of
 * squares. That sum joins the loop that makes the vector, and the entries are read again only if it
 * has underflowed or overflowed.
 */
public record EuclideanNorm() implements Operator {
  /**
   * In a sum of squares at least this large, the terms that underflowed are below the rounding
   * error.
   */
  private static final double LEAST_SOUND_SQUARES = 0x1p-930;

  /** Whether a sum of squares of this size has all its digits. */
  public static boolean isSound(double squares) {
    return squares >= LEAST_SOUND_SQUARES && squares <= Double.MAX_VALUE;
  }

  /** The length of {@code size} entries, {@code stride} apart, given the plain sum of squares. */
  public static double of(double squares, double[] memory, int from, int size, int stride) {
    return isSound(squares) ? Math.sqrt(squares) : rescaled(squares, memory, from, size, stride);
  }

  private static double rescaled(double squares, double[] memory, int from, int size, int stride) {
    // Powers of two scale without rounding, and these bring any such vector into range.
    double unit = squares < 1 ? 0x1p600 : 0x1p-600;
    double sum = 0;
    for (int i = 0; i < size; i++) {
      double entry = memory[from + i * stride] * unit;
      sum += entry * entry;
    }
    return Math.sqrt(sum) / unit;
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    return code(call.argument(0).size(), 1);
  }

  @Override
  public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return Optional.of(code(call.argument(0).size(), paths));
  }

  private static Code code(int size, int paths) {
    return (memory, arguments, result) -> {
      for (int path = 0; path < paths; path++) {
        memory[result + path] =
            of(memory[arguments[1] + path], memory, arguments[0] + path, size, paths);
      }
    };
  }

  @Override
  public double cost(Node call) {
    return 1;
  }

  /** The slope at 0 is taken to be 0. */
  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    if (argument == 1) {
      return Node.ZERO;
    }
    Node direction = call.argument(0).over(call.select(call, Node.ONE));
    return resultAdjoint.select(direction.times(resultAdjoint), Node.ZERO);
  }
}
