package dev.mom.simulation.sparse;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;

/** One of the values that a method carries into step k: a sequence at step k - {@code lag}. */
record State(Sequence sequence, int lag) {
  static State of(Node past) {
    return new State(past.sequence(), past.index());
  }

  /** Each sequence's present value, followed by its earlier ones as far back as a node reads. */
  static List<State> all(List<Update> updates, List<Node> nodes) {
    List<State> states = new ArrayList<>();
    for (Update update : updates) {
      int oldest =
          nodes.stream()
              .filter(node -> node.op() == Op.PAST && node.sequence() == update.sequence())
              .mapToInt(Node::index)
              .max()
              .orElse(0);
      for (int lag = 0; lag <= oldest; lag++) {
        states.add(new State(update.sequence(), lag));
      }
    }
    return states;
  }

  Kernel.View in(Kernel kernel) {
    return kernel.sequence(sequence, lag);
  }
}
