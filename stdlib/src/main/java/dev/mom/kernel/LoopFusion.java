package dev.mom.kernel;

import dev.mom.kernel.KernelTask.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Orders tasks, and fuses as many as it can into each loop. */
final class LoopFusion {
  private LoopFusion() {}

  /**
   * Groups the tasks whose results are used. Each group becomes a stage, and those that run only at
   * the start come first.
   */
  static List<List<KernelTask>> groups(List<KernelTask> tasks) {
    Map<KernelTask, Integer> depths = depths(tasks);
    gatherWorkOnTheStepNumber(tasks, depths);
    record Key(boolean everyStep, int depth, long extent, Object sort) {}
    Map<Key, List<KernelTask>> alike = new LinkedHashMap<>();
    for (KernelTask task : tasks) {
      Integer depth = depths.get(task);
      if (depth != null) {
        Object sort = task.isElementwise() ? task.needsScalarLoop() : task;
        Key key = new Key(task.everyStep, depth, task.extent, sort);
        alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(task);
      }
    }
    List<Key> order = new ArrayList<>(alike.keySet());
    order.sort(Comparator.comparing(Key::everyStep).thenComparingInt(key -> -key.depth()));
    List<List<KernelTask>> joined = new ArrayList<>();
    for (Key key : order) {
      List<KernelTask> group = alike.getOrDefault(key, List.of());
      Optional<List<KernelTask>> earlier =
          key.depth() == 0 && standsAlone(group)
              ? joined.stream().filter(it -> it.get(0).canShareLoopWith(group.get(0))).findFirst()
              : Optional.empty();
      earlier.ifPresentOrElse(it -> it.addAll(group), () -> joined.add(group));
    }
    List<List<KernelTask>> groups = new ArrayList<>();
    joined.forEach(group -> groups.addAll(LoopSplitting.loops(group)));
    groups.forEach(LoopFusion::storeWhatComesFromOutside);
    return groups;
  }

  /** Whether tasks wait for no other stage of their step, and so may join an earlier loop. */
  private static boolean standsAlone(List<KernelTask> group) {
    Set<KernelTask> members = new HashSet<>(group);
    return group.get(0).everyStep
        && group.stream()
            .flatMap(task -> task.arguments.stream())
            .allMatch(it -> !it.everyStep() || members.containsAll(it.writers()));
  }

  /**
   * How many stages must follow each task. Running each as late as it can keeps values out of
   * memory. A task that nothing reads gets no depth.
   */
  private static Map<KernelTask, Integer> depths(List<KernelTask> tasks) {
    Map<KernelTask, Integer> depths = new HashMap<>();
    // Many readers can share the many writers of a concatenation: visit those once.
    IdentityHashMap<List<KernelTask>, Integer> shared = new IdentityHashMap<>();
    Map<KernelTask, List<List<KernelTask>>> siblings = new HashMap<>();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      KernelTask task = tasks.get(i);
      if (task.extent == 0) {
        continue;
      }
      if (task.target != null && !task.target.buffer().temporary) {
        depths.putIfAbsent(task, 0);
      }
      for (List<KernelTask> writers : siblings.getOrDefault(task, List.of())) {
        depths.merge(task, shared.getOrDefault(writers, 0), Math::max);
      }
      Integer depth = depths.get(task);
      if (depth == null) {
        continue;
      }
      for (Source argument : task.arguments) {
        KernelTask writer = argument.fusible();
        if (writer != null) {
          depths.merge(writer, depth + (task.canShareLoopWith(writer) ? 0 : 1), Math::max);
        } else {
          if (!shared.containsKey(argument.writers())) {
            for (KernelTask each : argument.writers()) {
              siblings.computeIfAbsent(each, unused -> new ArrayList<>()).add(argument.writers());
            }
          }
          shared.merge(argument.writers(), depth + 1, Math::max);
        }
      }
    }
    return depths;
  }

  /** Moves the arithmetic on k alone, such as schedules, into the first stage that has any. */
  private static void gatherWorkOnTheStepNumber(
      List<KernelTask> tasks, Map<KernelTask, Integer> depths) {
    Set<KernelTask> gathered = new HashSet<>();
    int first = 0;
    for (KernelTask task : tasks) {
      boolean onStepNumber = task.everyStep && task.extent == 1 && task.isElementwise();
      for (Source argument : task.arguments) {
        onStepNumber &=
            !argument.everyStep()
                || argument.writers().isEmpty()
                || gathered.contains(argument.fusible());
      }
      if (onStepNumber && depths.containsKey(task)) {
        gathered.add(task);
        first = Math.max(first, depths.getOrDefault(task, 0));
      }
    }
    for (KernelTask task : gathered) {
      depths.put(task, first);
    }
  }

  private static void storeWhatComesFromOutside(List<KernelTask> group) {
    Set<KernelTask> members = new HashSet<>(group);
    for (KernelTask task : group) {
      for (Source argument : task.arguments) {
        KernelTask writer = argument.fusible();
        if (writer != null && !members.contains(writer)) {
          writer.stored();
        }
      }
    }
  }
}
