package dev.mom.syntax;

/** An operator that stands before its operand. */
public enum UnaryOp {
  NEGATE("-"),
  PLUS("+"),
  NOT("not");

  private final String symbol;

  UnaryOp(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }
}
