package dev.mom.syntax.parser;

import dev.mom.syntax.Name;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import dev.mom.syntax.generated.Mom;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds the names that a statement with a syntax error may have been meant to define, so that their
 * later uses are not reported as errors too.
 */
final class BrokenStatements {
  private final Source source;
  private final List<Lexeme> tokens;

  BrokenStatements(Source source, List<Lexeme> tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  Stmt.Broken of(Mom.LineContext line) {
    int first = line.getStart().getTokenIndex();
    Mom.BlockContext unclosed = unclosedBlock(line);
    int last =
        Math.max(first, (unclosed == null ? line.getStop() : unclosed.getStart()).getTokenIndex());
    List<String> words = new ArrayList<>();
    for (int i = first; i <= last; i++) {
      if (tokens.get(i).isWord()
          && (i == first || lineOf(i - 1) < lineOf(i) || isSecond(i, first))) {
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

  /** Whether a word comes second in its line, after one that may be meant to declare it. */
  private boolean isSecond(int word, int first) {
    Lexeme before = tokens.get(word - 1);
    return (word == first + 1 || lineOf(word - 2) < lineOf(word))
        && (declares(before) || before.is(Mom.NAME));
  }

  /** These lines, followed by those that the parser put inside a last block which lacks its `}`. */
  static List<Mom.LineContext> withSwallowed(List<Mom.LineContext> lines) {
    Mom.BlockContext unclosed = lines.isEmpty() ? null : unclosedBlock(lines.get(lines.size() - 1));
    if (unclosed == null) {
      return lines;
    }
    List<Mom.LineContext> all = new ArrayList<>(lines);
    all.addAll(withSwallowed(unclosed.line()));
    return all;
  }

  /**
   * The block within a failed rule that lacks its `}`, or null. A block recovers from every other
   * error, so a block that has failed is unclosed.
   */
  private static Mom.@Nullable BlockContext unclosedBlock(ParserRuleContext failed) {
    if (failed.exception == null) {
      return null;
    } else if (failed instanceof Mom.BlockContext block) {
      return block;
    }
    List<ParserRuleContext> parts = failed.getRuleContexts(ParserRuleContext.class);
    return parts.isEmpty() ? null : unclosedBlock(parts.get(parts.size() - 1));
  }

  private static boolean declares(Lexeme word) {
    return switch (word.getType()) {
      case Mom.LET, Mom.VAR, Mom.FN, Mom.PARAM, Mom.PROBLEM, Mom.TUNING, Mom.NOISE, Mom.METHOD ->
          true;
      default -> false;
    };
  }

  /** Whether a line seems, by its indentation, to be in the body of a faulty statement above it. */
  boolean isIndentedUnder(Mom.LineContext line, Mom.LineContext faulty) {
    int upper = lineOf(faulty.getStart().getTokenIndex());
    int lower = lineOf(line.getStart().getTokenIndex());
    return lower > upper
        ? indent(lower) > indent(upper)
        : !line.getParent().equals(faulty.getParent());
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
