package dev.mom.kernel;

import dev.mom.kernel.Buffer.Place;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group of tasks, as the code that does them and the places that the code works on. */
final class StagePlan {
  /** A shorter loop is mostly remainder. */
  private static final int SHORTEST_VECTOR_LOOP = 8;

  private final Task first;
  private final int period;
  private final double cost;
  private final List<Place> places = new ArrayList<>();
  private final @Nullable LoopBody body;

  StagePlan(List<Task> group, int period) {
    this.period = period;
    cost = group.stream().mapToDouble(Task::cost).sum();
    first = group.get(0);
    if (first.isElementwise()) {
      body = LoopBody.of(group, period, places);
    } else {
      body = null;
      first.arguments.forEach(argument -> places.add(argument.stored()));
      places.add(first.stored());
    }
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
      return Loop.of(body).onScalars;
    }
    return first.kind == Task.Kind.FOLD ? new FoldStage() : new CallStage(first, budget);
  }

  /** The loop, if it has a form on the Vector API. */
  @Nullable Loop vectorLoop() {
    return body != null && body.runsOnVectors() && first.extent >= SHORTEST_VECTOR_LOOP
        ? Loop.of(body)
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
