package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A program compiled for a block of paths: the plan of its template, and what fills the template.
 * It is immutable: each thread runs its own kernel.
 */
public final class KernelPlan {
  final TemplatePlan shared;
  final List<Node> calls;

  private final int paths;
  private final List<Double> numbers;
  private final List<double[]> data;
  private final Map<Node, Buffer> inputs = new HashMap<>();
  private final Map<Sequence, Buffer> rings = new HashMap<>();

  /**
   * Compiles a program.
   *
   * @param paths how many paths advance together: 1, or a power of two from 8 up
   */
  public KernelPlan(KernelProgram program, int paths, Budget budget) {
    ProgramTemplate template = new ProgramTemplate(program, paths);
    shared = TemplatePlan.of(template, budget);
    this.paths = paths;
    numbers = template.numbers;
    data = template.data;
    calls = template.calls;
    for (int i = 0; i < program.inputs().size(); i++) {
      inputs.put(program.inputs().get(i), shared.inputs.get(i));
    }
    List<Update> updates = program.updates();
    for (int i = 0; i < updates.size(); i++) {
      rings.put(updates.get(i).sequence(), shared.rings.get(i));
    }
  }

  public int paths() {
    return paths;
  }

  /** About how many arithmetic operations one step of the whole block, or one call, takes. */
  public double stepCost() {
    return shared.stepCost;
  }

  Buffer input(Node input) {
    return Objects.requireNonNull(inputs.get(input));
  }

  Buffer ring(Sequence sequence) {
    return Objects.requireNonNull(rings.get(sequence), sequence.name());
  }

  /** Writes the program's numbers and data into a new kernel's memory. */
  void load(double[] memory) {
    shared.constants.forEach(
        (constant, buffer) -> {
          if (constant.op() == Op.DATA) {
            load(constant.values(), buffer, memory);
          } else {
            memory[buffer.address] =
                constant.op() == Op.PARAMETER ? numbers.get(constant.index()) : constant.number();
          }
        });
    int first = shared.inputs.size() - data.size();
    for (int i = 0; i < data.size(); i++) {
      load(data.get(i), shared.inputs.get(first + i), memory);
    }
  }

  private void load(double[] values, Buffer buffer, double[] memory) {
    for (int i = 0; i < values.length; i++) {
      Arrays.fill(memory, buffer.address + i * paths, buffer.address + (i + 1) * paths, values[i]);
    }
  }
}
