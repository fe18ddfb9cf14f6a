package dev.mom.engine.fault;

import java.util.List;

/** All that is wrong with a script that does not compile. */
public final class Faults extends RuntimeException {
  private static final long serialVersionUID = 1;
  private final transient List<Fault> all;

  public Faults(List<Fault> all) {
    super(all.get(0).getMessage(), null, false, false);
    this.all = List.copyOf(all);
  }

  public List<Fault> all() {
    return all;
  }
}
