package dev.mom.sweep;

import java.io.Serializable;
import java.util.List;

/**
 * What one combination gave, as the text of CSV cells.
 *
 * @param index the combination's place in grid order
 * @param error empty if it ran to its end
 */
public record Row(int index, List<String> params, List<Printed> records, String error)
    implements Serializable {
  /** A record that the script printed. */
  public record Printed(List<String> fields, List<String> cells) implements Serializable {}

  boolean failed() {
    return !error.isEmpty();
  }
}
