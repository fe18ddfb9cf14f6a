package dev.mom.graph;

/**
 * A gradient over some rows of sparse data. It reads only the entries of the point that those rows
 * name, and is 0 at all others. Its call takes the point and the row numbers.
 */
public interface SparseGradient {
  /** How many entries a row names, on average. */
  double entriesPerRow();

  /** How many entries a row names. */
  int count(int row);

  /** Writes the positions of the entries that a row names, from {@code at} on. */
  void list(int row, int[] positions, int at);

  /**
   * The gradient on a shorter vector that holds all the entries that the rows name.
   *
   * @param slots for each position that {@link #list} gives, row after row, where that entry lies
   *     in the shorter vector
   */
  Node onSlots(Node point, Node rows, Node slots);
}
