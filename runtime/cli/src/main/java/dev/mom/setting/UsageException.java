package dev.mom.setting;

/** What a command line asks for cannot be done, and nothing has run. The exit status is 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final String hint;

  public UsageException(String message, String hint) {
    super(message);
    this.hint = hint;
  }
}
