package dev.mom.kernel;

import dev.mom.graph.Op;
import dev.mom.kernel.Buffer.Place;
import dev.mom.kernel.Task.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A fused loop as instructions. It holds no length, no address and none of a script's numbers, so
 * one compiled class serves every dimension and every tuning.
 *
 * @param once whether the body runs a single time, with no loop around it
 * @param fewSums how many partial sums each periodic store has, or 0 if registers cannot hold them
 * @param ragged whether the extent is no multiple of the widest vector
 */
record LoopBody(boolean once, int fewSums, boolean ragged, List<Instruction> instructions) {
  private static final int MOST_HELD_SUMS = HeldSums.MOST_REGISTERS * Layout.WIDEST_VECTOR;

  /** An instruction's result is known by the instruction's position. */
  sealed interface Instruction {}

  /** How a place in memory is indexed by the loop's counter i. */
  enum Access {
    /** At i. */
    STREAM,
    /** Not at all: one number serves the whole loop. */
    FIXED,
    /** At i modulo a power of two. A store adds to what is there. */
    PERIODIC
  }

  record Load(int place, Access access) implements Instruction {}

  record Literal(long bits) implements Instruction {}

  record Store(int place, Access access, int value) implements Instruction {}

  record Apply(Op op, int shift, List<Integer> arguments) implements Instruction {}

  /** Translates a group of elementwise tasks, and lists the places that the body numbers. */
  static LoopBody of(List<Task> group, int period, List<Place> places) {
    List<Instruction> instructions = new ArrayList<>();
    Map<Task, Integer> results = new HashMap<>();
    record Read(Place place, Access access) {}
    Map<Read, Integer> loads = new HashMap<>();
    for (Task task : group) {
      List<Integer> arguments = new ArrayList<>();
      for (Source source : task.arguments) {
        Integer value = results.get(source.fusible());
        if (value == null) {
          Read read = new Read(source.stored(), access(source.width(), task.extent));
          if (loads.putIfAbsent(read, instructions.size()) == null) {
            OptionalLong literal = read.place().buffer().literal;
            if (literal.isPresent()) {
              instructions.add(new Literal(literal.getAsLong()));
            } else {
              instructions.add(new Load(places.size(), read.access()));
              places.add(read.place());
            }
          }
          value = loads.get(read);
        }
        arguments.add(value);
      }
      int result = arguments.get(0);
      if (task.kind == Task.Kind.COMPUTE) {
        result = instructions.size();
        instructions.add(new Apply(task.node.op(), task.node.index(), arguments));
      }
      if (task.kind == Task.Kind.TAKE) {
        instructions.add(new Literal(0));
        instructions.add(new Store(places.size(), Access.STREAM, instructions.size() - 1));
        places.add(task.arguments.get(0).stored());
      }
      results.put(task, result);
      if (task.target != null) {
        Access access = task.kind == Task.Kind.ACCUMULATE ? Access.PERIODIC : Access.STREAM;
        instructions.add(new Store(places.size(), access, result));
        places.add(task.target);
      }
    }
    boolean sums = group.stream().anyMatch(task -> task.kind == Task.Kind.ACCUMULATE);
    int fewSums = sums && period <= MOST_HELD_SUMS ? period : 0;
    long extent = group.get(0).extent;
    return new LoopBody(extent == 1, fewSums, extent % Layout.WIDEST_VECTOR != 0, instructions);
  }

  /**
   * Whether a vector loop ends on a vector that overlaps the one before. No loop reads what it
   * writes, so only a sum would notice.
   */
  boolean overlapsAtEnd() {
    return ragged && fewSums == 0;
  }

  private static Access access(long width, long extent) {
    return width == extent ? Access.STREAM : width == 1 ? Access.FIXED : Access.PERIODIC;
  }

  boolean runsOnVectors() {
    return !once
        && instructions.stream()
            .allMatch(each -> !(each instanceof Apply apply) || VectorEmitter.supports(apply.op()));
  }
}
