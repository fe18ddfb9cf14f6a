package dev.mom.kernel;

import dev.mom.kernel.Task.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders tasks, and fuses as many as it can into each loop. */
final class Fusion {
  private Fusion() {}

  /**
   * Groups the tasks whose results are used. Each group becomes a stage, and those that run only at
   * the start come first.
   */
  static List<List<Task>> groups(List<Task> tasks) {
    Map<Task, Integer> depths = depths(tasks);
    gatherWorkOnTheStepNumber(tasks, depths);
    record Key(boolean everyStep, int depth, long extent, Object sort) {}
    Map<Key, List<Task>> alike = new LinkedHashMap<>();
    for (Task task : tasks) {
      Integer depth = depths.get(task);
      if (depth != null) {
        Object sort = task.isElementwise() ? task.needsScalarLoop() : task;
        Key key = new Key(task.everyStep, depth, task.extent, sort);
        alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(task);
      }
    }
    List<Key> order = new ArrayList<>(alike.keySet());
    order.sort(Comparator.comparing(Key::everyStep).thenComparingInt(key -> -key.depth()));
    List<List<Task>> groups = new ArrayList<>();
    order.forEach(key -> groups.addAll(Splitting.loops(alike.getOrDefault(key, List.of()))));
    groups.forEach(Fusion::storeWhatComesFromOutside);
    return groups;
  }

  /**
   * How many stages must follow each task. Running each as late as it can keeps values out of
   * memory. A task that nothing reads gets no depth.
   */
  private static Map<Task, Integer> depths(List<Task> tasks) {
    Map<Task, Integer> depths = new HashMap<>();
    // Many readers can share the many writers of a concatenation: visit those once.
    IdentityHashMap<List<Task>, Integer> shared = new IdentityHashMap<>();
    Map<Task, List<List<Task>>> siblings = new HashMap<>();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      Task task = tasks.get(i);
      if (task.extent == 0) {
        continue;
      }
      if (task.target != null && !task.target.buffer().temporary) {
        depths.putIfAbsent(task, 0);
      }
      for (List<Task> writers : siblings.getOrDefault(task, List.of())) {
        depths.merge(task, shared.getOrDefault(writers, 0), Math::max);
      }
      Integer depth = depths.get(task);
      if (depth == null) {
        continue;
      }
      for (Source argument : task.arguments) {
        Task writer = argument.fusible();
        if (writer != null) {
          depths.merge(writer, depth + (task.canShareLoopWith(writer) ? 0 : 1), Math::max);
        } else {
          if (!shared.containsKey(argument.writers())) {
            for (Task each : argument.writers()) {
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
  private static void gatherWorkOnTheStepNumber(List<Task> tasks, Map<Task, Integer> depths) {
    Set<Task> gathered = new HashSet<>();
    int first = 0;
    for (Task task : tasks) {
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
    for (Task task : gathered) {
      depths.put(task, first);
    }
  }

  private static void storeWhatComesFromOutside(List<Task> group) {
    Set<Task> members = new HashSet<>(group);
    for (Task task : group) {
      for (Source argument : task.arguments) {
        Task writer = argument.fusible();
        if (writer != null && !members.contains(writer)) {
          writer.stored();
        }
      }
    }
  }
}
