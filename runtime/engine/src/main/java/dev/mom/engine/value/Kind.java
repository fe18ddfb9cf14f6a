package dev.mom.engine.value;

import dev.mom.graph.Node;

/** What a parameter accepts. */
public enum Kind {
  ANY("any value"),
  NUMBER("a number"),
  /** Up to 2^53 in size, beyond which doubles skip whole numbers. */
  INTEGER("a whole number"),
  COUNT("a whole number, 0 or more"),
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

  public boolean accepts(Object value) {
    return switch (this) {
      case ANY -> true;
      case NUMBER -> value instanceof Double;
      case INTEGER -> value instanceof Double x && x == Math.rint(x) && Math.abs(x) <= 0x1p53;
      case COUNT -> INTEGER.accepts(value) && (Double) value >= 0;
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
