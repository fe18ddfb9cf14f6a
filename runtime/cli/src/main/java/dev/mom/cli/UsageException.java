package dev.mom.cli;

/** A wrong command line. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String hint;

  UsageException(String message, String hint) {
    super(message);
    this.hint = hint;
  }
}
