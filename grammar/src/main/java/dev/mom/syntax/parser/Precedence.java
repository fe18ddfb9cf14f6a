package dev.mom.syntax.parser;

import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Span;
import dev.mom.syntax.UnaryOp;
import dev.mom.syntax.generated.Mom;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds the tree for a flat chain of operands and operators, by precedence climbing. */
public final class Precedence {
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int NOT = 3;
  private static final int COMPARISON = 4;
  private static final int SUM = 5;
  private static final int PRODUCT = 6;
  private static final int SIGN = 7;
  public static final int POWER = 8;

  private final ExpressionBuilder expressions;

  /** Operands at the even places and operators at the odd ones. */
  private final List<ParseTree> chain;

  /** The place of the operand being read, and how many of its prefix operators are read. */
  private int place;

  private int prefixes;

  Precedence(ExpressionBuilder expressions, Mom.ExpressionContext expression) {
    this.expressions = expressions;
    this.chain = expression.children;
  }

  public static BinaryOp binary(String symbol) {
    for (BinaryOp op : BinaryOp.values()) {
      if (op.symbol().equals(symbol)) {
        return op;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  Expr group() {
    return group(OR);
  }

  /** Reads operands for as long as their operators bind at least as tightly as {@code loosest}. */
  private Expr group(int loosest) {
    int outerHeight = expressions.startSubtree();
    Token first =
        operand().getChild(prefixes) instanceof TerminalNode prefix
            ? prefix.getSymbol()
            : operand().atom().getStart();
    Expr left = prefixed(first, loosest);
    boolean compared = false;
    while (place + 1 < chain.size()) {
      Token sign = ((TerminalNode) chain.get(place + 1)).getSymbol();
      BinaryOp op = binary(sign.getText());
      int level = level(op);
      if (level < loosest) {
        break;
      }
      if (compared && level == COMPARISON) {
        throw new SyntaxException(
            expressions.span(sign, sign), "comparisons do not chain", "write `a < b and b < c`");
      }
      compared = level == COMPARISON;
      place += 2;
      prefixes = 0;
      Expr right = level == POWER ? nested(sign, SIGN) : group(level + 1);
      left = expressions.countDepth(new Expr.Binary(spanFrom(first), op, left, right));
    }
    expressions.endSubtree(outerHeight);
    return left;
  }

  private Expr prefixed(Token first, int loosest) {
    if (operand().getChild(prefixes) instanceof Mom.AtomContext) {
      return expressions.suffixed(operand(), prefixes);
    }
    prefixes++;
    boolean not = first.getType() == Mom.NOT;
    if (not && loosest > NOT) {
      throw new SyntaxException(
          expressions.span(first, first), "`not` needs parentheses here", "write `(not ...)`");
    }
    UnaryOp op = not ? UnaryOp.NOT : first.getType() == Mom.MINUS ? UnaryOp.NEGATE : UnaryOp.PLUS;
    Expr operand = nested(first, not ? NOT : SIGN);
    return expressions.countDepth(new Expr.Unary(spanFrom(first), op, operand));
  }

  private Expr nested(Token sign, int loosest) {
    expressions.enterNesting(sign);
    try {
      return group(loosest);
    } finally {
      expressions.leaveNesting();
    }
  }

  private Span spanFrom(Token first) {
    return expressions.span(first, operand().getStop());
  }

  private Mom.OperandContext operand() {
    return (Mom.OperandContext) chain.get(place);
  }

  public static int level(BinaryOp op) {
    return switch (op) {
      case OR -> OR;
      case AND -> AND;
      case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> COMPARISON;
      case ADD, SUBTRACT -> SUM;
      case MULTIPLY, DIVIDE, REMAINDER, MATMUL -> PRODUCT;
      case POWER -> POWER;
    };
  }
}
