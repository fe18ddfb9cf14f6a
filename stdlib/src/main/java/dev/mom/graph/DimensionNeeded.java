package dev.mom.graph;

/** An operation on a {@link Shape#OPEN_VECTOR} that depends on the real length. */
public final class DimensionNeeded extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DimensionNeeded() {
    super("the method treats coordinates differently", null, false, false);
  }
}
