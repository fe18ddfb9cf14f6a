package dev.mom.engine.interpreter;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the slots in the frame of one function, or of a script's top level. */
public final class FrameLayout {
  private final @Nullable FrameLayout outer;

  /** From a slot of the outer frame to the slot of its copy here. */
  private final Map<Integer, Integer> captures = new LinkedHashMap<>();

  private final List<Integer> assignments = new ArrayList<>();
  private int size = 1;
  private boolean usesGlobals;

  public FrameLayout(@Nullable FrameLayout outer) {
    this.outer = outer;
  }

  public boolean isTopLevel() {
    return outer == null;
  }

  /** Sets aside the first slots, before a default's code can take them. */
  public void reserveParameters(int count) {
    size += count;
  }

  public int newSlot() {
    return size++;
  }

  public int size() {
    return size;
  }

  /**
   * The slot in this frame for a variable of {@code owner}. A variable of an enclosing function is
   * captured, and so gets a new slot here.
   */
  public int slotFor(FrameLayout owner, int slot) {
    if (outer == null || equals(owner)) {
      return slot;
    }
    int from = outer.slotFor(owner, slot);
    if (!captures.containsKey(from)) {
      captures.put(from, newSlot());
    }
    return captures.getOrDefault(from, 0);
  }

  int[] captureFrom() {
    return toArray(captures.keySet());
  }

  int[] captureTo() {
    return toArray(captures.values());
  }

  public void useGlobals() {
    for (FrameLayout layout = this; layout != null; layout = layout.outer) {
      layout.usesGlobals = true;
    }
  }

  boolean usesGlobals() {
    return usesGlobals;
  }

  public void noteAssignment(int slot) {
    assignments.add(slot);
  }

  public int assignmentCount() {
    return assignments.size();
  }

  /** The slots below {@code size} that were assigned after the first {@code count} assignments. */
  public int[] assignedSince(int count, int size) {
    Collection<Integer> slots = new LinkedHashSet<>();
    for (int slot : assignments.subList(count, assignments.size())) {
      if (slot < size) {
        slots.add(slot);
      }
    }
    return toArray(slots);
  }

  private static int[] toArray(Collection<Integer> slots) {
    int[] array = new int[slots.size()];
    int at = 0;
    for (int slot : slots) {
      array[at++] = slot;
    }
    return array;
  }
}
