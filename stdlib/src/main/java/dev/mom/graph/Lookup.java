package dev.mom.graph;

import dev.mom.work.Budget;
import java.util.stream.IntStream;

/** The entry at a position that is known only at run time, or NaN if there is none. */
public final class Lookup {
  private Lookup() {}

  private static double entry(double[] array, int from, int size, double position) {
    int at = (int) position;
    return at == position && at >= 0 && at < size ? array[from + at] : Double.NaN;
  }

  /** Reads a constant list in place, so that a long schedule is not copied for each path. */
  @SuppressWarnings("ArrayRecordComponent") // Arrays are compared by identity.
  public record InData(double[] values) implements Operator {

    @Override
    public Code prepare(Node call, Budget budget) {
      return (memory, arguments, result) ->
          memory[result] = entry(values, 0, values.length, memory[arguments[0]]);
    }

    @Override
    public Node adjoint(Node call, int argument, Node resultAdjoint) {
      return Node.ZERO;
    }
  }

  /** Reads a computed vector, which is the first argument. */
  public record InVector() implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int size = call.argument(0).size();
      return (memory, arguments, result) ->
          memory[result] = entry(memory, arguments[0], size, memory[arguments[1]]);
    }

    @Override
    public Node adjoint(Node call, int argument, Node resultAdjoint) {
      if (argument == 1) {
        return Node.ZERO;
      }
      double[] positions = IntStream.range(0, call.argument(0).size()).asDoubleStream().toArray();
      return Node.apply(
              Op.EQUAL, Node.data(positions).reshaped(call.argument(0).shape()), call.argument(1))
          .select(resultAdjoint, Node.ZERO);
    }
  }
}
