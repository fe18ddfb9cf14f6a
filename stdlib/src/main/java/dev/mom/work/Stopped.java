package dev.mom.work;

/** Work that was cancelled or that passed a limit of its {@link Budget}. */
public final class Stopped extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why the work stopped. */
  public enum Reason {
    CANCELLED,
    TIME,
    MEMORY
  }

  private final Reason reason;

  public Stopped(Reason reason, String message) {
    super(message, null, false, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
