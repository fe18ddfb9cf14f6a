package dev.mom.problem;

import dev.mom.work.Refusal;
import java.util.Locale;

/** How far a point is from being the minimizer. */
public enum ErrorMeasure {
  GAP("f - f*"),
  DISTANCE_SQUARED("|x - x*|^2"),
  GRADIENT_SQUARED("|grad f|^2");

  /** The measure in symbols, for messages and figures. */
  public final String formula;

  ErrorMeasure(String formula) {
    this.formula = formula;
  }

  /** The measure with this {@link #key}. Refuses any other word, as the argument {@code of}. */
  public static ErrorMeasure named(String key) {
    for (ErrorMeasure measure : values()) {
      if (measure.key().equals(key)) {
        return measure;
      }
    }
    throw Refusal.ofArgument(
        "of", "`of` must be \"gap\", \"distance_squared\" or \"gradient_squared\"");
  }

  /** The name in a script. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The measure over the gap, along a quadratic's eigenvector. */
  public double perGap(double eigenvalue) {
    return switch (this) {
      case GAP -> 1;
      case DISTANCE_SQUARED -> 2 / eigenvalue;
      case GRADIENT_SQUARED -> 2 * eigenvalue;
    };
  }
}
