package dev.mom.graph;

import java.util.List;

/** A number or a vector that carries over from step to step. It is known by its identity. */
public final class Sequence {
  private final String name;
  private final int length;

  public Sequence(String name, int length) {
    this.name = name;
    this.length = length;
  }

  /** The value at step k - {@code lag}. Before step 0 a sequence repeats its first value. */
  public Node past(int lag) {
    return new Node(Op.PAST, length, lag, this, List.of());
  }

  /** The value at step k. */
  public Node now() {
    return past(0);
  }

  public String name() {
    return name;
  }

  public int length() {
    return length;
  }
}
