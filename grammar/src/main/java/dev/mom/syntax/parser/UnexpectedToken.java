package dev.mom.syntax.parser;

import dev.mom.syntax.Source;
import dev.mom.syntax.SyntaxError;
import dev.mom.syntax.generated.Mom;
import dev.mom.syntax.parser.Scope.Kind;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Writes the error message for a token that the grammar did not expect. */
final class UnexpectedToken {
  private static final int LONGEST_QUOTE = 40;

  private final Source source;
  private final List<Lexeme> tokens;
  private final int index;
  private final Lexeme found;
  private final Lexeme previous;
  private final IntervalSet expected;
  private final RuleContext rule;

  UnexpectedToken(Source source, List<Lexeme> tokens, int index, RecognitionException failure) {
    this.source = source;
    this.tokens = tokens;
    this.index = index;
    this.found = tokens.get(index);
    this.previous = tokens.get(Math.max(0, index - 1));
    this.expected = failure.getExpectedTokens();
    this.rule = failure.getCtx();
  }

  SyntaxError describe() {
    Scope scope = previous.scope;
    if (index > 0 && scope.opener >= 0 && !scope.closed && ranPastItsEnd(scope)) {
      Lexeme opener = tokens.get(scope.opener);
      String what = scope.kind == Kind.STRING ? "string" : "`" + opener.getText() + "`";
      return error(opener, "this " + what + " is never closed", SyntaxHints.forUnclosed(scope));
    }
    String hint = new SyntaxHints(tokens, index, expected).hint();
    if (found.is(Mom.UNKNOWN)) {
      return error(found, "unexpected " + quoteUnknown(), hint);
    }
    return error(found, "expected " + describeExpected(scope) + ", found " + describeFound(), hint);
  }

  private boolean ranPastItsEnd(Scope scope) {
    if (scope.holdsStatements()) {
      return found.is(Token.EOF);
    }
    return found.is(Mom.END)
        || source.lineAt(found.getStartIndex()) > source.lineAt(previous.getStartIndex());
  }

  private SyntaxError error(Lexeme at, String message, @Nullable String hint) {
    return new SyntaxError(
        Lexeme.span(source, at, at), message, hint == null ? List.of() : List.of(hint));
  }

  private String describeExpected(Scope scope) {
    if (expected.contains(Mom.LET)) {
      return "a statement";
    } else if (expected.contains(Mom.NUMBER)) {
      return "a value";
    } else if (expected.contains(Mom.END)) {
      return "the end of the statement";
    } else if (expected.contains(Mom.NAME) || expectsParameter()) {
      return "a name";
    } else if (expected.contains(Mom.BLOCK_OPEN)) {
      return expected.contains(Mom.ASSIGN) ? "`=` or `{`" : "`{`";
    } else if (expected.contains(Mom.QUOTE) && scope.kind != Kind.RECORD) {
      return "a file's name in quotes";
    } else if (scope.kind == Kind.GOALS && expected.contains(Mom.BRACE_CLOSE)) {
      return "`minimize`, `maximize`, `subject to` or `vary`";
    } else if (scope.kind == Kind.RECORD && !previous.endsValue()) {
      return "a field such as `name: value`";
    } else if (previous.is(Mom.PAREN_OPEN) || previous.is(Mom.BRACKET_OPEN)) {
      return "a value or `" + scope.closer() + "`";
    }
    int kind = expected.getMinElement();
    String literal = Mom.VOCABULARY.getLiteralName(kind);
    String word =
        literal != null
            ? literal.substring(1, literal.length() - 1)
            : Mom.VOCABULARY.getSymbolicName(kind).toLowerCase(Locale.ROOT);
    boolean listed =
        word.equals(String.valueOf(scope.closer()))
            && scope.kind != Kind.HOLE
            && !(rule instanceof Mom.GroupContext);
    return (listed ? "`,` or `" : "`") + word + "`";
  }

  private boolean expectsParameter() {
    return previous.is(Mom.LAMBDA_OPEN)
        || (previous.is(Mom.PAREN_OPEN) && rule instanceof Mom.DefinitionContext);
  }

  private String describeFound() {
    if (found.is(Token.EOF) || (found.is(Mom.END) && tokens.get(index + 1).is(Token.EOF))) {
      return found.getText().equals(";") ? "`;`" : "the end of the script";
    } else if (found.getStopIndex() < found.getStartIndex()) {
      return "the end of the line";
    } else if (found.is(Mom.QUOTE) && !previous.scope.quoted) {
      return "a string";
    }
    String text = found.getText();
    if (text.codePointCount(0, text.length()) > LONGEST_QUOTE) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
    }
    return "`" + text + (found.is(Mom.LABEL) ? ":`" : "`");
  }

  /** Quotes an unknown character. An invisible one is given by its code point. */
  private String quoteUnknown() {
    int c = found.getText().codePointAt(0);
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SPACE_SEPARATOR ->
          String.format(Locale.ROOT, "character U+%04X", c);
      default -> c == '`' ? "backtick" : "`" + found.getText() + "`";
    };
  }
}
