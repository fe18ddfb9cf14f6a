package dev.mom.graph;

import java.util.List;

/** A value that carries over from step to step. It is known by its identity. */
public final class Sequence {
  private final String name;
  private final Shape shape;

  /** A sequence of vectors. */
  public Sequence(String name, int length) {
    this(name, Shape.vector(length));
  }

  public Sequence(String name, Shape shape) {
    this.name = name;
    this.shape = shape;
  }

  /** The value at step k - {@code lag}. Before step 0 a sequence repeats its first value. */
  public Node past(int lag) {
    return new Node(Op.PAST, shape, lag, this, List.of());
  }

  /** The value at step k. */
  public Node now() {
    return past(0);
  }

  public String name() {
    return name;
  }

  public Shape shape() {
    return shape;
  }
}
