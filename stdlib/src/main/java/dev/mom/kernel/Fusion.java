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
  /**
   * C2 stops inlining the Vector API in a larger loop, and then boxes every vector. A load, a
   * broadcast and an operation each count one.
   */
  private static final int LARGEST_LOOP = 80;

  /** Keeps straight code below 8,000 bytes, above which HotSpot does not compile a method. */
  private static final int LARGEST_BLOCK = 240;

  private Fusion() {}

  /** The tasks that matter, in groups that each become a stage. Those of the start come first. */
  static List<List<Task>> groups(List<Task> tasks) {
    Map<Task, Integer> depths = depths(tasks);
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
    order.forEach(key -> split(alike.getOrDefault(key, List.of()), groups));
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
    Map<Task, List<Task>> siblings = new HashMap<>();
    for (int i = tasks.size() - 1; i >= 0; i--) {
      Task task = tasks.get(i);
      if (task.extent == 0) {
        continue;
      }
      if (task.target != null && !task.target.buffer().temporary) {
        depths.putIfAbsent(task, 0);
      }
      if (siblings.containsKey(task)) {
        depths.merge(task, shared.getOrDefault(siblings.get(task), 0), Math::max);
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
            argument.writers().forEach(each -> siblings.put(each, argument.writers()));
          }
          shared.merge(argument.writers(), depth + 1, Math::max);
        }
      }
    }
    return depths;
  }

  private static void split(List<Task> alike, List<List<Task>> groups) {
    int largest = alike.get(0).extent == 1 ? LARGEST_BLOCK : LARGEST_LOOP;
    List<Task> group = new ArrayList<>();
    Set<Object> values = new HashSet<>();
    for (Task task : alike) {
      if (values.size() + task.arguments.size() >= largest && !group.isEmpty()) {
        groups.add(group);
        group = new ArrayList<>();
        values.clear();
      }
      group.add(task);
      values.add(task);
      for (Source argument : task.arguments) {
        values.add(argument.place() != null ? argument.place() : argument.writers().get(0));
      }
    }
    groups.add(group);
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
