package dev.mom.graph;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Optional;

/**
 * Java code inside the graph: a matrix product, a loss over rows of data, a host's function. Calls
 * of equal operators on the same arguments are merged, so it must be a pure function.
 */
public interface Operator {
  /** An operator's code for one thread, with any scratch space that it needs. */
  interface Code {
    /**
     * Computes one result. Arguments and result lie in {@code memory} and do not overlap. The
     * result's place holds stale numbers on entry.
     *
     * @param arguments where each argument starts
     * @param result where the result starts
     */
    void apply(double[] memory, int[] arguments, int result);
  }

  /**
   * Prepares the code for one call node. Code that can take over a millisecond polls the budget,
   * and may use its threads if the result does not depend on their number.
   */
  Code prepare(Node call, Budget budget);

  /**
   * Code that serves several paths in one call, if the operator has any. Entry i of path p lies at
   * i * paths + p, in each argument and in the result.
   */
  default Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return Optional.empty();
  }

  /** Whether a call reads a matrix, once for all the paths that it serves. */
  default boolean readsMatrix() {
    return false;
  }

  /** A cheaper way to one entry of a call's result, for when nothing wants the others. */
  default Optional<Node> entryAlone(Node call, int at) {
    return Optional.empty();
  }

  /** About how many arithmetic operations one call takes. */
  default double cost(Node call) {
    return call.size() + call.arguments().stream().mapToDouble(Node::size).sum();
  }

  /**
   * Whether this is a host's or a script's function. Such code runs on the calling thread, and a
   * run that holds it is never repeated.
   */
  default boolean isForeign() {
    return false;
  }

  /** The derivative with respect to one argument, given that with respect to the call's result. */
  default Node adjoint(Node call, int argument, Node resultAdjoint) {
    throw new Refusal(
        "this function cannot be differentiated automatically", "give the problem a `grad(x)`");
  }
}
