package dev.mom.graph;

import dev.mom.work.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * What a node holds: a number, a vector, or a matrix that is stored row after row. In a method that
 * is traced for every dimension at once, the iterate is a vector whose length is still open.
 */
public final class Shape {
  private enum Kind {
    NUMBER,
    VECTOR,
    MATRIX,
    OPEN_VECTOR,
    OPEN_MATRIX,
    OPEN_PART
  }

  public static final Shape NUMBER = new Shape(Kind.NUMBER, 1, 1);

  /** A vector as long as the iterate, whatever its dimension turns out to be. */
  public static final Shape OPEN_VECTOR = new Shape(Kind.OPEN_VECTOR, 0, 1);

  /** In {@link EachPart}, a matrix of x, or one that is computed from it. */
  public static final Shape OPEN_MATRIX = new Shape(Kind.OPEN_MATRIX, 0, 0);

  /** In {@link EachPart}, one of the vectors that x is made of. */
  public static final Shape OPEN_PART = new Shape(Kind.OPEN_PART, 0, 1);

  private final Kind kind;
  private final int rows;
  private final int columns;

  private Shape(Kind kind, int rows, int columns) {
    if (rows < 0 || columns < 0 || (long) rows * columns > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("no array has " + rows + " by " + columns + " entries");
    }
    this.kind = kind;
    this.rows = rows;
    this.columns = columns;
  }

  public static Shape vector(int length) {
    return new Shape(Kind.VECTOR, length, 1);
  }

  public static Shape matrix(int rows, int columns) {
    return new Shape(Kind.MATRIX, rows, columns);
  }

  public boolean isNumber() {
    return kind == Kind.NUMBER;
  }

  public boolean isMatrix() {
    return kind == Kind.MATRIX || kind == Kind.OPEN_MATRIX;
  }

  public boolean isOpen() {
    return kind == Kind.OPEN_VECTOR || kind == Kind.OPEN_MATRIX || kind == Kind.OPEN_PART;
  }

  /** A vector counts as one column. Throws {@link DimensionNeeded} for an open one. */
  public int rows() {
    if (isOpen()) {
      throw new DimensionNeeded();
    }
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** How many numbers there are. Throws {@link DimensionNeeded} for an open vector. */
  public int size() {
    return rows() * columns;
  }

  /** Whether there is certainly no entry. */
  boolean isEmpty() {
    return !isOpen() && size() == 0;
  }

  /** The shape of an elementwise result. A number stands for each entry, and others must match. */
  Shape broadcast(Shape other) {
    if (equals(other) || other.isNumber()) {
      return this;
    }
    if (isNumber()) {
      return other;
    }
    if (isOpen() || other.isOpen()) {
      throw new DimensionNeeded();
    }
    if (isMatrix() || other.isMatrix()) {
      throw new Refusal(this + " and " + other + " do not match");
    }
    throw new Refusal("vectors of lengths " + size() + " and " + other.size() + " do not match");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape
        && kind == shape.kind
        && rows == shape.rows
        && columns == shape.columns;
  }

  @Override
  public int hashCode() {
    return 31 * rows + columns;
  }

  /** The shape as a message names it, such as "a vector of length 3". */
  @Override
  public String toString() {
    return switch (kind) {
      case NUMBER -> "a number";
      case VECTOR -> "a vector of length " + rows;
      case MATRIX -> "a " + rows + " x " + columns + " matrix";
      case OPEN_VECTOR, OPEN_PART -> "a vector";
      case OPEN_MATRIX -> "a matrix";
    };
  }
}
