package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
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

  private final long extent;
  private final boolean everyStep;
  private final int period;
  private final double cost;
  private final List<Place> places = new ArrayList<>();
  private final @Nullable LoopBody body;

  /** A placeholder, perhaps with a gate, if the stage is a call. */
  private final @Nullable Operator operator;

  /** Compiled on first need. Threads that race to do so get the same loop. */
  private volatile @Nullable CompiledLoop loop;

  StagePlan(List<KernelTask> group, int period) {
    this.period = period;
    cost = group.stream().mapToDouble(KernelTask::cost).sum();
    KernelTask first = group.get(0);
    extent = first.extent;
    everyStep = first.everyStep;
    operator = first.kind == KernelTask.Kind.CALL ? first.node.operator() : null;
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
    int fewSums = sums && extent > 1 && period <= LoopBody.MOST_HELD_SUMS ? period : 0;
    return new LoopBody(extent == 1, fewSums, extent % Simd.MOST_LANES != 0, instructions);
  }

  private static Access access(long width, long extent) {
    return width == extent ? Access.STREAM : width == 1 ? Access.FIXED : Access.PERIODIC;
  }

  List<Place> places() {
    return places;
  }

  boolean everyStep() {
    return everyStep;
  }

  /** The stage for one kernel, in scalar code, given the calls that its template took out. */
  Stage stage(List<Node> calls, Budget budget) {
    if (body != null) {
      return compiled(body).onScalars;
    }
    return operator == null
        ? new FoldStage()
        : new CallStage(call(operator, calls), extent, budget);
  }

  private static Node call(Operator operator, List<Node> calls) {
    // A call stage reads its gate from memory, so any number will do here.
    return operator instanceof GatedOperator gated
        ? GatedOperator.call(call(gated.inner(), calls), Node.ONE)
        : calls.get(((ProgramTemplate.Placeholder) operator).position());
  }

  /** The loop, if it has a form on the Vector API. */
  @Nullable CompiledLoop vectorLoop() {
    return body != null && extent >= SHORTEST_VECTOR_LOOP && body.runsOnVectors()
        ? compiled(body)
        : null;
  }

  private CompiledLoop compiled(LoopBody body) {
    CompiledLoop known = loop;
    if (known == null) {
      known = CompiledLoop.of(body);
      loop = known;
    }
    return known;
  }

  double cost() {
    return cost;
  }

  long extent() {
    return extent;
  }

  /** The second argument of {@link Stage#run}. */
  int[] layout(int phase) {
    int[] layout = new int[Stage.PLACES + places.size()];
    layout[Stage.EXTENT] = (int) extent;
    layout[Stage.PERIOD_MASK] = period - 1;
    for (int i = 0; i < places.size(); i++) {
      layout[Stage.PLACES + i] = places.get(i).address(phase);
    }
    return layout;
  }
}
