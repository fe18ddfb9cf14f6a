package dev.mom.kernel;

import java.util.OptionalLong;

/**
 * A stretch of a kernel's memory. Entry i of path p lies at {@code i * paths + p}, so that an
 * elementwise operation on all paths is one flat loop.
 */
final class Buffer {
  /** How many numbers one slot holds. */
  final long width;

  /** A sequence has a slot for each step that it remembers, and one for the next, in a ring. */
  final int slots;

  /** Whether the buffer is dead after its last reader, so that another may take its place. */
  final boolean temporary;

  /** Set by {@link BufferAllocator}. */
  int address = -1;

  /** The bits of the one number in it, if they may be written into the code that reads it. */
  OptionalLong literal = OptionalLong.empty();

  Buffer(long width, int slots, boolean temporary) {
    this.width = width;
    this.slots = slots;
    this.temporary = temporary;
  }

  /** The distance from one slot to the next. */
  long stride() {
    return width == 1 ? 1 : BufferAllocator.aligned(width);
  }

  Place start() {
    return new Place(this, 0, 0);
  }

  /**
   * A position in a buffer.
   *
   * @param lag how many steps back its slot is; -1 is the slot of the next step
   */
  record Place(Buffer buffer, int lag, long offset) {
    Place plus(long more) {
      return new Place(buffer, lag, offset + more);
    }

    Place lagged(int steps) {
      return new Place(buffer, steps, offset);
    }

    /** The index in memory, at a step whose number is {@code phase} modulo the ring's size. */
    int address(int phase) {
      return (int)
          (buffer.address + Math.floorMod(phase - lag, buffer.slots) * buffer.stride() + offset);
    }
  }
}
