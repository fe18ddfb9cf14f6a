package dev.mom.setting;

/** What a command line asks for cannot be done, and nothing has run. */
public final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final String hint;

  public Refused(String message, String hint) {
    super(message);
    this.hint = hint;
  }
}
