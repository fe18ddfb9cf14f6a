package dev.mom.syntax.parser;

import dev.mom.syntax.Expr;
import dev.mom.syntax.Span;
import dev.mom.syntax.generated.Mom;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds a string literal: decodes its escapes and splits it at its interpolations. */
final class StringLiterals {
  private StringLiterals() {}

  static Expr build(ExpressionBuilder expressions, Mom.StringContext string) {
    List<Expr.Part> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    Span whole = expressions.span(string);
    int textStart = whole.start() + 1;
    for (int i = 1; i < string.getChildCount() - 1; i++) {
      if (string.getChild(i) instanceof Mom.HoleContext hole) {
        Span span = expressions.span(hole);
        flush(text, new Span(whole.source(), textStart, span.start()), parts);
        String format = hole.FORMAT() == null ? null : hole.FORMAT().getText();
        parts.add(new Expr.Part(span, expressions.build(hole.expression()), format));
        textStart = span.end();
      } else {
        Token token = ((TerminalNode) string.getChild(i)).getSymbol();
        Span span = expressions.span(token, token);
        text.append(token.getType() == Mom.TEXT ? span.text() : unescape(span));
      }
    }
    if (parts.isEmpty()) {
      return new Expr.Str(whole, text.toString());
    }
    flush(text, new Span(whole.source(), textStart, whole.end() - 1), parts);
    return new Expr.Template(whole, List.copyOf(parts));
  }

  private static void flush(StringBuilder text, Span span, List<Expr.Part> parts) {
    if (!text.isEmpty()) {
      parts.add(new Expr.Part(span, new Expr.Str(span, text.toString()), null));
      text.setLength(0);
    }
  }

  private static String unescape(Span span) {
    String escape = span.text().substring(1);
    return switch (escape) {
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "\"", "\\", "{", "}" -> escape;
      default -> {
        if (escape.length() == "uXXXX".length()) {
          yield String.valueOf((char) Integer.parseInt(escape.substring(1), 16));
        }
        throw new SyntaxException(
            span,
            "unknown escape `" + span.text() + "`",
            "write `\\\\` for a backslash; the other escapes are"
                + " \\n, \\r, \\t, \\\", \\{, \\} and \\u with four hex digits");
      }
    };
  }
}
