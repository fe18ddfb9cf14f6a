package dev.mom.work;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Input that Mom cannot work with, described for the user. The caller adds the script's place. */
public class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final List<String> hints;
  private final @Nullable String argument;

  public Refusal(String message, String... hints) {
    this(message, List.of(hints), null);
  }

  private Refusal(String message, List<String> hints, @Nullable String argument) {
    super(message, null, false, false);
    this.hints = hints;
    this.argument = argument;
  }

  /** A refusal that blames one argument, by its name in Mom, so that the error can point at it. */
  public static Refusal ofArgument(String argument, String message, String... hints) {
    return new Refusal(message, List.of(hints), argument);
  }

  public static void requireNotNegative(String argument, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw ofArgument(argument, "`" + argument + "` must be finite and not negative");
    }
  }

  public List<String> hints() {
    return hints;
  }

  public Optional<String> argument() {
    return Optional.ofNullable(argument);
  }
}
