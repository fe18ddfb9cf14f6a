package dev.mom.cli.console;

/** Ends a command that has already printed its errors. The exit status is 1. */
public final class FaultsReported extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FaultsReported() {
    super(null, null, false, false);
  }
}
