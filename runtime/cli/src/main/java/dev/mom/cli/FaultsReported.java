package dev.mom.cli;

/** Ends a command that has found faults and has already told of them. */
final class FaultsReported extends RuntimeException {
  private static final long serialVersionUID = 1;

  FaultsReported() {
    super(null, null, false, false);
  }
}
