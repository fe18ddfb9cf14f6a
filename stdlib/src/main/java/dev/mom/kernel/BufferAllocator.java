package dev.mom.kernel;

import dev.mom.kernel.Buffer.Place;
import dev.mom.work.Refusal;
import dev.mom.work.Simd;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each buffer its address in the array that is a kernel's memory. A temporary buffer's space
 * is reused after its last reader.
 */
final class BufferAllocator {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 32;

  private final Map<Long, Deque<Integer>> freeByWidth = new HashMap<>();
  private long size;

  /** Gives a buffer an address of its own, unless it has one. */
  void keep(Buffer buffer) {
    if (buffer.address >= 0) {
      return;
    }
    if (buffer.stride() >= Simd.MOST_LANES) {
      size = aligned(size);
    }
    buffer.address = (int) size;
    size += buffer.stride() * buffer.slots;
    if (size > LARGEST_ARRAY) {
      throw new Refusal("this run would need more than 16 GB of working memory for one path");
    }
  }

  /** Pads a count to whole vectors of the widest kind. */
  static long aligned(long count) {
    return (count + Simd.MOST_LANES - 1) / Simd.MOST_LANES * Simd.MOST_LANES;
  }

  /** Places all buffers of the stages, which are in the order that they run. */
  void place(List<StagePlan> stages) {
    Map<Buffer, StagePlan> firstUse = new HashMap<>();
    Map<Buffer, StagePlan> lastUse = new HashMap<>();
    for (StagePlan stage : stages) {
      for (Place place : stage.places()) {
        firstUse.putIfAbsent(place.buffer(), stage);
        lastUse.put(place.buffer(), stage);
      }
    }
    for (StagePlan stage : stages) {
      for (Place place : stage.places()) {
        Buffer buffer = place.buffer();
        if (buffer.address < 0 && buffer.temporary && !free(buffer).isEmpty()) {
          buffer.address = free(buffer).pop();
        }
        keep(buffer);
      }
      for (Place place : stage.places()) {
        Buffer buffer = place.buffer();
        // What the start writes and a step reads must last through all steps.
        if (buffer.temporary
            && firstUse.getOrDefault(buffer, stage).everyStep() == stage.everyStep()
            && lastUse.remove(buffer, stage)) {
          free(buffer).push(buffer.address);
        }
      }
    }
  }

  private Deque<Integer> free(Buffer buffer) {
    return freeByWidth.computeIfAbsent(buffer.stride(), unused -> new ArrayDeque<>());
  }

  int size() {
    return (int) size;
  }
}
