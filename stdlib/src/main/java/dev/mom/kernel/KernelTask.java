package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.Buffer.Place;
import dev.mom.kernel.bytecode.VectorEmitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation to schedule. Elementwise tasks of one extent can be fused into one loop. */
final class KernelTask {
  /** An operation without a vector instruction costs about this many with one. */
  private static final double SCALAR_ONLY_COST = 40;

  enum Kind {
    /** Applies the node's elementwise operation. */
    COMPUTE,
    COPY,
    /** Adds a vector into a few partial sums. */
    ACCUMULATE,
    /** Reads the one sum of each of several paths, and clears it. */
    TAKE,
    /** Adds up a single path's partial sums, and clears them. */
    FOLD,
    CALL
  }

  /**
   * Where a node's value comes from.
   *
   * @param width how many numbers it has, over all paths
   * @param place its place in memory, or null if that is up to its one writer
   * @param writers the tasks that must run before it can be read
   * @param everyStep whether it changes from step to step
   */
  record Source(long width, @Nullable Place place, List<KernelTask> writers, boolean everyStep) {
    /** The place of the value in memory. Asking for it makes its writer store the value. */
    Place stored() {
      return place != null ? place : writers.get(0).stored();
    }

    /** The elementwise task whose result this is, if it can be passed on in a register. */
    @Nullable KernelTask fusible() {
      return place == null ? writers.get(0) : null;
    }
  }

  final Kind kind;
  final Node node;
  final List<Source> arguments;

  /** How many numbers the task runs over. */
  final long extent;

  final boolean everyStep;

  /** Where the result goes, or null while only its own loop reads it. */
  @Nullable Place target;

  KernelTask(Kind kind, Node node, List<Source> arguments, long extent, boolean everyStep) {
    this.kind = kind;
    this.node = node;
    this.arguments = arguments;
    this.extent = extent;
    this.everyStep = everyStep;
  }

  Place stored() {
    if (target == null) {
      target = new Buffer(extent, 1, true).start();
    }
    return target;
  }

  boolean isElementwise() {
    return kind != Kind.FOLD && kind != Kind.CALL;
  }

  /** Whether the task would keep a whole loop from running on vectors. */
  boolean needsScalarLoop() {
    return extent > 1 && kind == Kind.COMPUTE && !VectorEmitter.supports(node.op());
  }

  boolean canShareLoopWith(KernelTask other) {
    return isElementwise()
        && other.isElementwise()
        && extent == other.extent
        && everyStep == other.everyStep
        && needsScalarLoop() == other.needsScalarLoop();
  }

  /** About how many arithmetic operations the task takes. */
  double cost() {
    if (kind == Kind.CALL) {
      return node.operator().cost(node) * Math.max(1, extent / Math.max(1, node.size()));
    }
    return extent * (kind == Kind.COMPUTE ? costOf(node.op()) : 1);
  }

  /** The same for one entry of an elementwise operation. */
  static double costOf(Op op) {
    return VectorEmitter.supports(op) ? 1 : SCALAR_ONLY_COST;
  }
}
