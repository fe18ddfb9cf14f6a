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
  /** Where a function finds a value that it uses from outside, other than the library's. */
  record Outside(boolean isGlobal, int slot, @Nullable Object constant) {}

  private final @Nullable FrameLayout outer;

  /** The names that the function uses from outside. */
  final Map<String, Outside> outside = new LinkedHashMap<>();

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
  public int slotFor(String name, FrameLayout owner, int slot) {
    if (outer == null || equals(owner)) {
      return slot;
    }
    int from = outer.slotFor(name, owner, slot);
    if (!captures.containsKey(from)) {
      captures.put(from, newSlot());
    }
    int own = captures.getOrDefault(from, 0);
    outside.put(name, new Outside(false, own, null));
    return own;
  }

  int[] captureFrom() {
    return toArray(captures.keySet());
  }

  int[] captureTo() {
    return toArray(captures.values());
  }

  public void useGlobal(String name, int slot) {
    use(name, new Outside(true, slot, null));
  }

  /** Notes a value that the host has bound, or that the library keeps to itself. */
  public void useConstant(String name, Object value) {
    use(name, new Outside(false, 0, value));
  }

  private void use(String name, Outside place) {
    for (FrameLayout layout = this; layout != null; layout = layout.outer) {
      layout.outside.put(name, place);
      layout.usesGlobals |= place.isGlobal();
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
