package dev.mom.syntax;

import dev.mom.syntax.generated.Mom;
import java.util.ArrayList;
import java.util.List;

/** Finds the names that a faulty statement may be meant to define, so that no use is blamed. */
final class Salvage {
  private final Source source;
  private final List<Lexeme> tokens;

  Salvage(Source source, List<Lexeme> tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  Stmt.Broken of(Mom.LineContext line) {
    int first = line.getStart().getTokenIndex();
    int last = Math.max(first, line.getStop() == null ? first : line.getStop().getTokenIndex());
    List<String> words = new ArrayList<>();
    for (int i = first; i <= last; i++) {
      if (tokens.get(i).isWord() && (i < first + 2 || lineOf(i - 2) < lineOf(i))) {
        words.add(tokens.get(i).getText());
      }
    }
    Lexeme head = tokens.get(first);
    Name name = null;
    if (declares(head) && tokens.get(first + 1).is(Mom.NAME)) {
      Span span = Lexeme.span(source, tokens.get(first + 1), tokens.get(first + 1));
      name = new Name(span, span.text());
    }
    return new Stmt.Broken(
        Lexeme.span(source, head, tokens.get(last)), name, head.is(Mom.VAR), List.copyOf(words));
  }

  private static boolean declares(Lexeme word) {
    return switch (word.getType()) {
      case Mom.LET, Mom.VAR, Mom.FN, Mom.PARAM, Mom.PROBLEM, Mom.TUNING, Mom.NOISE, Mom.METHOD ->
          true;
      default -> false;
    };
  }

  /** Whether a later statement is indented further, as the body after a missing brace is. */
  boolean hangsUnder(Mom.LineContext line, Mom.LineContext faulty) {
    int upper = lineOf(faulty.getStart().getTokenIndex());
    int lower = lineOf(line.getStart().getTokenIndex());
    return lower > upper && indent(lower) > indent(upper);
  }

  private int indent(int line) {
    int start = source.lineStart(line);
    int end = start;
    while (Character.isWhitespace(source.text().charAt(end))) {
      end++;
    }
    return end - start;
  }

  private int lineOf(int token) {
    return source.lineAt(tokens.get(token).getStartIndex());
  }
}
