package dev.mom.syntax.parser;

import dev.mom.syntax.Span;
import dev.mom.syntax.generated.Mom;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * Refuses a line that starts with a plus or a minus and looks like the rest of the line above.
 * Papers break formulas that way, but in Mom it would start a new statement and silently drop the
 * term.
 */
public final class LeadingSignCheck {
  private LeadingSignCheck() {}

  static void refuse(List<Mom.LineContext> lines, int at, ExpressionBuilder expressions) {
    Mom.LineContext line = lines.get(at);
    Token sign = line.getStart();
    boolean plus = sign.getType() == Mom.PLUS;
    if (at == 0 || !(plus || sign.getType() == Mom.MINUS) || lines.get(at - 1).exception != null) {
      return;
    }
    Mom.StatementContext above = lines.get(at - 1).statement();
    Span place = expressions.span(sign, sign);
    Span whole = expressions.span(above);
    if (whole.source().lineAt(whole.end() - 1) == place.line()) {
      return;
    }
    boolean spaced = Character.isWhitespace(place.source().text().charAt(place.end()));
    boolean aboveUnused = above instanceof Mom.PlainContext plain && plain.sign == null;
    if (needsSemicolon(line, false, at == lines.size() - 1)
        || place.column() > whole.column()
        || (spaced && (aboveUnused || at < lines.size() - 1))) {
      throw new SyntaxException(
          place,
          "this `" + place.text() + "` starts a new statement, and does not continue the one above",
          "put the operator at the end of the line above, or the whole formula in parentheses");
    }
  }

  /** Whether a statement would be refused on a line of its own, however it is spaced there. */
  public static boolean needsSemicolon(Mom.LineContext line, boolean first, boolean last) {
    int sign = first ? 0 : line.getStart().getType();
    return sign == Mom.PLUS
        || (sign == Mom.MINUS
            && line.getParent() instanceof Mom.BlockContext block
            && (!last || !hasValue(block)));
  }

  private static boolean hasValue(ParserRuleContext block) {
    if (block.getParent() instanceof Mom.DefinitionContext definition) {
      return definition.kind.getType() == Mom.FN || definition.kind.getType() == Mom.TUNING;
    }
    return !(block.getParent() instanceof Mom.ForContext
        || block.getParent() instanceof Mom.WhileContext);
  }
}
