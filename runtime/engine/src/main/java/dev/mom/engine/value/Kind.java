package dev.mom.engine.value;

import dev.mom.graph.Node;

/** What a parameter accepts. */
public enum Kind {
  ANY("any value"),
  NUMBER("a number"),
  /** Up to 2^53 in size, beyond which doubles skip whole numbers. */
  INTEGER("a whole number"),
  COUNT("a whole number, 0 or more"),
  POSITIVE_COUNT("a whole number, at least 1"),
  /** Whatever arithmetic takes, traced values included. */
  NUMERIC("a number, a vector or a matrix"),
  BOOLEAN("true or false"),
  STRING("a string"),
  VECTOR("a list of numbers"),
  MATRIX("a matrix"),
  /** Any {@link Items}. */
  LIST("a list"),
  RECORD("a record"),
  TABLE("a table"),
  FUNCTION("a function"),
  PROBLEM("a problem"),
  /** A tuning, or a function that may give one once the problem is known. */
  TUNING("a tuning"),
  NOISE("a noise");

  private final String description;

  Kind(String description) {
    this.description = description;
  }

  /** The kind in words, with its article. */
  public String description() {
    return description;
  }

  /** What a value that was refused has to be. A huge number is whole, but may be too large. */
  public String wantedOf(Object refused) {
    boolean isWhole = this == INTEGER || this == COUNT || this == POSITIVE_COUNT;
    if (isWhole && refused instanceof Double x && Double.isFinite(x)) {
      if (x > 0x1p53) {
        return "at most 2^53";
      } else if (x < -0x1p53 && this == INTEGER) {
        return "at least -2^53";
      }
    }
    return description;
  }

  public boolean accepts(Object value) {
    return switch (this) {
      case ANY -> true;
      case NUMBER -> value instanceof Double;
      case INTEGER -> value instanceof Double x && x == Math.rint(x) && Math.abs(x) <= 0x1p53;
      case COUNT -> INTEGER.accepts(value) && (Double) value >= 0;
      case POSITIVE_COUNT -> INTEGER.accepts(value) && (Double) value >= 1;
      case NUMERIC ->
          value instanceof Double
              || value instanceof Node
              || (value instanceof Items && !(value instanceof Table));
      case BOOLEAN -> value instanceof Boolean;
      case STRING -> value instanceof String;
      case VECTOR -> value instanceof Vector;
      case MATRIX -> value instanceof MatrixValue;
      case LIST -> value instanceof Items;
      case RECORD -> value instanceof RecordValue;
      case TABLE -> value instanceof Table;
      case FUNCTION -> value instanceof FunctionValue;
      case PROBLEM -> value instanceof ProblemValue;
      case TUNING -> value instanceof TuningValue || value instanceof TuningSource;
      case NOISE -> value instanceof NoiseValue;
    };
  }
}
