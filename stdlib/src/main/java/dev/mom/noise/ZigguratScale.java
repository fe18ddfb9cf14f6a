package dev.mom.noise;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;
import java.util.Optional;

/**
 * The factors that make standard normal numbers of uniform ones on (-1, 1). Nearly always a factor
 * is the width of a random rectangle of the {@link Ziggurat}. Only that look-up is here, so that
 * the arithmetic around it can run in vector loops.
 *
 * <p>The arguments are random bits and the uniform numbers. The lower half of each entry's bits
 * serves the first half of the result, and the upper half the second, which may be one shorter.
 */
record ZigguratScale() implements Operator {
  /** A look-up takes about as long as this many operations in a vector loop. */
  private static final double COST_OF_A_FACTOR = 15;

  @Override
  public Code prepare(Node call, Budget budget) {
    return code(call, 1);
  }

  @Override
  public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return Optional.of(code(call, paths));
  }

  @Override
  public double cost(Node call) {
    return COST_OF_A_FACTOR * call.size();
  }

  private static Code code(Node call, int paths) {
    int half = call.argument(0).size() * paths;
    int pairs = call.size() * paths - half;
    return (memory, arguments, result) -> {
      int random = arguments[0];
      int uniform = arguments[1];
      int i = 0;
      while ((i = whileInRectangles(memory, random, result, result + half, i, pairs)) < half) {
        long bits = Double.doubleToRawLongBits(memory[random + i]);
        memory[result + i] = factor(bits, memory[uniform + i]);
        if (i < pairs) {
          long swapped = Long.rotateLeft(bits, Integer.SIZE);
          memory[result + half + i] = factor(swapped, memory[uniform + half + i]);
        }
        i++;
      }
    };
  }

  private static double factor(long bits, double uniform) {
    int share = Ziggurat.shareOf(bits);
    return Ziggurat.isRectangle(share)
        ? Ziggurat.width(share)
        : Ziggurat.uncovered(bits) / Math.abs(uniform);
  }

  /**
   * Writes pairs of factors up to the first that is not of two rectangles, and gives its position.
   * With the rare case inside it, this loop would lose its registers and half of its speed.
   */
  private static int whileInRectangles(
      double[] memory, int random, int first, int second, int from, int pairs) {
    int i = from;
    for (; i < pairs; i++) {
      long bits = Double.doubleToRawLongBits(memory[random + i]);
      int one = Ziggurat.shareOf(bits);
      int other = Ziggurat.shareOf(bits >>> Integer.SIZE);
      if (!Ziggurat.isRectangle(one) || !Ziggurat.isRectangle(other)) {
        break;
      }
      memory[first + i] = Ziggurat.width(one);
      memory[second + i] = Ziggurat.width(other);
    }
    return i;
  }
}
