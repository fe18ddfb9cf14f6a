package dev.mom.figure;

import java.util.List;

/**
 * One direction of a figure, or its colours.
 *
 * @param low where it starts, or NaN to fit the data
 * @param high where it ends, or NaN to fit the data
 * @param categories the names of the positions 0, 1, 2 and so on, or empty for an axis of numbers
 */
public record Axis(String label, Scale scale, double low, double high, List<String> categories) {
  /** How numbers are spaced and named. */
  public enum Scale {
    LINEAR,
    LOG,
    /** Linear, with ticks at fractions of pi. */
    RADIANS
  }

  public Axis {
    categories = List.copyOf(categories);
  }

  public static Axis linear(String label) {
    return new Axis(label, Scale.LINEAR, Double.NaN, Double.NaN, List.of());
  }

  public static Axis log(String label) {
    return linear(label).scaled(Scale.LOG);
  }

  public Axis labelled(String text) {
    return new Axis(text, scale, low, high, categories);
  }

  public Axis scaled(Scale other) {
    return new Axis(label, other, low, high, categories);
  }

  public Axis between(double from, double to) {
    return new Axis(label, scale, from, to, categories);
  }
}
