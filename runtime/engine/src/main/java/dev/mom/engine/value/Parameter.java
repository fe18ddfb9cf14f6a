package dev.mom.engine.value;

/**
 * One parameter of a function.
 *
 * @param defaultText the default as it is written in Mom, or empty
 */
public record Parameter(String name, Kind kind, Mode mode, String defaultText, String doc) {
  /** A parameter that takes any value, and has no docs. */
  public static Parameter required(String name) {
    return new Parameter(name, Kind.ANY, Mode.REQUIRED, "", "");
  }

  /** How a parameter gets its argument. */
  public enum Mode {
    REQUIRED,
    OPTIONAL,
    /** Takes all further positional arguments, as an {@code Object[]}. Later ones go by name. */
    REST
  }
}
