package dev.mom.kernel;

import dev.mom.kernel.Buffer.Place;
import dev.mom.kernel.KernelTask.Source;
import dev.mom.kernel.bytecode.CompiledLoop;
import dev.mom.kernel.bytecode.LoopBody;
import dev.mom.kernel.bytecode.LoopBody.Access;
import dev.mom.kernel.bytecode.LoopBody.Apply;
import dev.mom.kernel.bytecode.LoopBody.Instruction;
import dev.mom.kernel.bytecode.LoopBody.Literal;
import dev.mom.kernel.bytecode.LoopBody.Load;
import dev.mom.kernel.bytecode.LoopBody.Store;
import dev.mom.kernel.bytecode.Stage;
import dev.mom.work.Budget;
import dev.mom.work.Simd;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A group of tasks, as the code that does them and the places that the code works on. */
final class StagePlan {
  /** A shorter loop is mostly remainder. */
  private static final int SHORTEST_VECTOR_LOOP = 8;

  private final KernelTask first;
  private final int period;
  private final double cost;
  private final List<Place> places = new ArrayList<>();
  private final @Nullable LoopBody body;

  StagePlan(List<KernelTask> group, int period) {
    this.period = period;
    cost = group.stream().mapToDouble(KernelTask::cost).sum();
    first = group.get(0);
    if (first.isElementwise()) {
      body = translate(group);
    } else {
      body = null;
      first.arguments.forEach(argument -> places.add(argument.stored()));
      places.add(first.stored());
    }
  }

  /** Turns elementwise tasks into instructions, and adds the places that those use to the list. */
  private LoopBody translate(List<KernelTask> group) {
    List<Instruction> instructions = new ArrayList<>();
    Map<KernelTask, Integer> results = new HashMap<>();
    record Read(Place place, Access access) {}
    Map<Read, Integer> loads = new HashMap<>();
    for (KernelTask task : group) {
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
      if (task.kind == KernelTask.Kind.COMPUTE) {
        result = instructions.size();
        instructions.add(new Apply(task.node.op(), task.node.index(), arguments));
      }
      if (task.kind == KernelTask.Kind.TAKE) {
        instructions.add(new Literal(0));
        instructions.add(new Store(places.size(), Access.STREAM, instructions.size() - 1));
        places.add(task.arguments.get(0).stored());
      }
      results.put(task, result);
      if (task.target != null) {
        Access access = task.kind == KernelTask.Kind.ACCUMULATE ? Access.PERIODIC : Access.STREAM;
        instructions.add(new Store(places.size(), access, result));
        places.add(task.target);
      }
    }
    boolean sums = group.stream().anyMatch(task -> task.kind == KernelTask.Kind.ACCUMULATE);
    int fewSums = sums && period <= LoopBody.MOST_HELD_SUMS ? period : 0;
    long extent = group.get(0).extent;
    return new LoopBody(extent == 1, fewSums, extent % Simd.MOST_LANES != 0, instructions);
  }

  private static Access access(long width, long extent) {
    return width == extent ? Access.STREAM : width == 1 ? Access.FIXED : Access.PERIODIC;
  }

  List<Place> places() {
    return places;
  }

  boolean everyStep() {
    return first.everyStep;
  }

  /** The stage for one kernel, in scalar code. */
  Stage stage(Budget budget) {
    if (body != null) {
      return CompiledLoop.of(body).onScalars;
    }
    return first.kind == KernelTask.Kind.FOLD ? new FoldStage() : new CallStage(first, budget);
  }

  /** The loop, if it has a form on the Vector API. */
  @Nullable CompiledLoop vectorLoop() {
    return body != null && body.runsOnVectors() && first.extent >= SHORTEST_VECTOR_LOOP
        ? CompiledLoop.of(body)
        : null;
  }

  double cost() {
    return cost;
  }

  long extent() {
    return first.extent;
  }

  /** The second argument of {@link Stage#run}. */
  int[] layout(int phase) {
    int[] layout = new int[Stage.PLACES + places.size()];
    layout[Stage.EXTENT] = (int) first.extent;
    layout[Stage.PERIOD_MASK] = period - 1;
    for (int i = 0; i < places.size(); i++) {
      layout[Stage.PLACES + i] = places.get(i).address(phase);
    }
    return layout;
  }
}
