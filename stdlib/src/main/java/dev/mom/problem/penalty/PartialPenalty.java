package dev.mom.problem.penalty;

import dev.mom.graph.Node;
import dev.mom.problem.Penalty;
import dev.mom.work.Budget;
import java.util.List;
import java.util.stream.IntStream;

/** A penalty on some entries of x, which leaves the others free. */
public final class PartialPenalty implements Penalty {
  private final Penalty penalty;
  private final int[] covered;

  /** Each entry's place in the whole point followed by the covered entries' results. */
  private final int[] sources;

  public PartialPenalty(Penalty penalty, int[] covered, int dim) {
    this.penalty = penalty;
    this.covered = covered;
    sources = IntStream.range(0, dim).toArray();
    for (int i = 0; i < covered.length; i++) {
      sources[covered[i]] = dim + i;
    }
  }

  public Penalty penalty() {
    return penalty;
  }

  /** The entries that the penalty is on. The array must not be changed. */
  public int[] covered() {
    return covered;
  }

  @Override
  public Node value(Node x) {
    return penalty.value(x.gather(covered));
  }

  @Override
  public Node prox(Node point, Node step) {
    Node moved = penalty.prox(point.gather(covered), step.isScalar() ? step : step.gather(covered));
    return Node.concat(List.of(point, moved)).gather(sources);
  }

  @Override
  public boolean isConvex(Budget budget) {
    return penalty.isConvex(budget);
  }
}
