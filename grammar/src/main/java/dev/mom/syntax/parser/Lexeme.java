package dev.mom.syntax.parser;

import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.generated.MomLexer;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** A token, with what the scanner knows of its surroundings. */
@SuppressWarnings("serial")
public final class Lexeme extends CommonToken {
  /** The innermost bracket that is open just after this token. */
  Scope scope;

  /** The doc comment above this token. */
  @Nullable String doc;

  Lexeme(Token token, Scope scope) {
    super(token);
    this.scope = scope;
  }

  public boolean is(int kind) {
    return type == kind;
  }

  /** Whether this is a name or a reserved word. */
  boolean isWord() {
    return type >= MomLexer.LET && type <= MomLexer.NAME;
  }

  /** Whether this is a reserved word that can only start a statement. */
  boolean startsStatement() {
    return type >= MomLexer.LET && type <= MomLexer.WHILE;
  }

  boolean endsValue() {
    return switch (type) {
      case MomLexer.NAME,
          MomLexer.NUMBER,
          MomLexer.TRUE,
          MomLexer.FALSE,
          MomLexer.NONE,
          MomLexer.STRING_CLOSE,
          MomLexer.PAREN_CLOSE,
          MomLexer.BRACKET_CLOSE,
          MomLexer.BRACE_CLOSE ->
          true;
      default -> false;
    };
  }

  /** Whether the statement goes on past a line end after this token. */
  boolean continuesLine() {
    return switch (type) {
      case MomLexer.AND, MomLexer.OR, MomLexer.NOT, MomLexer.IN, MomLexer.ELSE -> true;
      default ->
          (type >= MomLexer.PLUS && type <= MomLexer.COMMA)
              || (type >= MomLexer.ON && type <= MomLexer.TO);
    };
  }

  static Span span(Source source, Token first, Token last) {
    return new Span(source, first.getStartIndex(), last.getStopIndex() + 1);
  }
}
