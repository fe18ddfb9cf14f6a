package dev.mom.kernel;

import dev.mom.kernel.KernelTask.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cuts tasks that could share one loop into loops that the JIT and the processor handle well. */
final class LoopSplitting {
  /**
   * C2 stops inlining the Vector API in a larger loop, and then boxes every vector. A load, a
   * broadcast and an operation each count one.
   */
  private static final int LARGEST_LOOP = 80;

  /** Keeps straight code below 8,000 bytes, above which HotSpot does not compile a method. */
  private static final int LARGEST_BLOCK = 240;

  /**
   * In cycles. Operations that wait on a longer chain fill the processor's queues, and keep it from
   * starting on the next pass.
   */
  private static final int LONGEST_CHAIN = 50;

  /** A shorter loop loses more by a further call than it gains from short chains. */
  private static final int SHORTEST_CHAINED_LOOP = 64;

  private LoopSplitting() {}

  /** The loops, in an order in which they can run. */
  static List<List<KernelTask>> loops(List<KernelTask> alike) {
    if (longestLoop(alike, 0) == alike.size()) {
      return List.of(alike);
    }
    List<KernelTask> tasks = longChainsFirst(alike);
    int[] crossing = crossingValues(tasks);
    List<List<KernelTask>> loops = new ArrayList<>();
    for (int from = 0; from < tasks.size(); ) {
      int limit = longestLoop(tasks, from);
      int to = limit;
      // Each value that crosses a cut costs a store and a load.
      for (int cut = limit - 1; limit < tasks.size() && 2 * cut > from + limit; cut--) {
        to = crossing[cut] < crossing[to] ? cut : to;
      }
      loops.add(tasks.subList(from, to));
      from = to;
    }
    return loops;
  }

  /** Puts each task after its arguments, with the quickest ones last, so that few values wait. */
  private static List<KernelTask> longChainsFirst(List<KernelTask> tasks) {
    Map<KernelTask, Integer> chains = new HashMap<>();
    Set<KernelTask> read = new HashSet<>();
    for (KernelTask task : tasks) {
      chains.put(task, chainBefore(task, chains) + latency(task));
      task.arguments.forEach(argument -> read.add(argument.fusible()));
    }
    Deque<KernelTask> pending = new ArrayDeque<>(tasks);
    pending.removeIf(read::contains);
    Set<KernelTask> ordered = new LinkedHashSet<>();
    while (!pending.isEmpty()) {
      KernelTask slowest = null;
      for (Source argument : pending.getFirst().arguments) {
        KernelTask writer = argument.fusible();
        if (!ordered.contains(writer)
            && chains.getOrDefault(writer, -1) > chains.getOrDefault(slowest, -1)) {
          slowest = writer;
        }
      }
      if (slowest == null) {
        ordered.add(pending.removeFirst());
      } else {
        pending.addFirst(slowest);
      }
    }
    return List.copyOf(ordered);
  }

  private static int chainBefore(KernelTask task, Map<KernelTask, Integer> chains) {
    int chain = 0;
    for (Source argument : task.arguments) {
      chain = Math.max(chain, chains.getOrDefault(argument.fusible(), 0));
    }
    return chain;
  }

  /** For a cut before each task, how many earlier results are read after it. */
  private static int[] crossingValues(List<KernelTask> tasks) {
    int[] crossing = new int[tasks.size() + 1];
    Set<KernelTask> members = new HashSet<>(tasks);
    Set<KernelTask> live = new HashSet<>();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      live.remove(tasks.get(i));
      for (Source argument : tasks.get(i).arguments) {
        if (members.contains(argument.fusible())) {
          live.add(argument.fusible());
        }
      }
      crossing[i] = live.size();
    }
    return crossing;
  }

  /** Where a loop that begins at a task must end at the latest. */
  private static int longestLoop(List<KernelTask> tasks, int from) {
    long extent = tasks.get(from).extent;
    int largest = extent == 1 ? LARGEST_BLOCK : LARGEST_LOOP;
    Set<Object> values = new HashSet<>();
    Map<KernelTask, Integer> chains = new HashMap<>();
    for (int i = from; i < tasks.size(); i++) {
      KernelTask task = tasks.get(i);
      int chain = chainBefore(task, chains);
      for (Source argument : task.arguments) {
        values.add(argument.place() != null ? argument.place() : argument.writers().get(0));
      }
      values.add(task);
      chains.put(task, chain + latency(task));
      boolean slow = extent >= SHORTEST_CHAINED_LOOP && chain > LONGEST_CHAIN;
      if (i > from && (values.size() > largest || slow)) {
        return i;
      }
    }
    return tasks.size();
  }

  private static int latency(KernelTask task) {
    if (task.kind != KernelTask.Kind.COMPUTE) {
      return 0;
    }
    return switch (task.node.op()) {
      case SQRT -> 20;
      case DIVIDE -> 14;
      case MULTIPLY, MULTIPLY_ADD, BITS_MULTIPLY -> 4;
      default -> 2;
    };
  }
}
