package dev.mom.graph;

/**
 * How a sequence starts and goes on. A number stands for each entry of a vector.
 *
 * @param first the value at step 0, which reads no sequence
 * @param next the value at step k + 1
 */
public record Update(Sequence sequence, Node first, Node next) {
  public Update {
    first = first.filled(sequence.shape());
    next = next.filled(sequence.shape());
  }
}
