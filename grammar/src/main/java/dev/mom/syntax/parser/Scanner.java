package dev.mom.syntax.parser;

import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.generated.MomLexer;
import dev.mom.syntax.parser.Scope.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.Token;

/**
 * Runs the lexer, and decides everything that depends on a token's neighbours: which line ends
 * close a statement, which braces open a block, and which words are names. The parser then needs
 * only one token of lookahead.
 */
final class Scanner {
  private final Source source;
  private final MomLexer lexer;
  private final Runnable poll;
  private final List<Lexeme> tokens = new ArrayList<>();
  private final List<String> docLines = new ArrayList<>();

  /** The comments that the scan has passed, which are not among the tokens. */
  final List<Span> comments = new ArrayList<>();

  private Scope scope = new Scope(Kind.BLOCK, null, -1);
  private Scope lastClosed = scope;
  private boolean atLineStart = true;
  private boolean lineIsBlank = true;

  Scanner(Source source, MomLexer lexer, Runnable poll) {
    this.source = source;
    this.lexer = lexer;
    this.poll = poll;
  }

  /** All tokens that the parser sees, with EOF last. */
  List<Lexeme> scan() {
    for (int count = 0; ; count++) {
      if (count % Parser.POLL_INTERVAL == 0) {
        poll.run();
      }
      Lexeme token = new Lexeme(lexer.nextToken(), scope);
      if (token.is(Token.EOF)) {
        abandonBrackets();
        endStatement(token);
        add(token);
        return tokens;
      } else if (token.is(MomLexer.NEWLINE)) {
        lineEnd(token);
      } else if (token.is(MomLexer.COMMENT)) {
        comments.add(Lexeme.span(source, token, token));
        comment(token.getText());
      } else {
        take(token);
      }
    }
  }

  private void lineEnd(Lexeme token) {
    if (lineIsBlank) {
      docLines.clear();
    }
    while (scope.quoted) {
      leave();
      abandonBrackets();
    }
    if (scope.holdsStatements() && !atStatementStart() && !last().continuesLine()) {
      endStatement(token);
    }
    atLineStart = true;
    lineIsBlank = true;
  }

  private void comment(String text) {
    if (atLineStart && text.startsWith("##") && !text.startsWith("###")) {
      docLines.add(text.substring(text.startsWith("## ") ? 3 : 2).stripTrailing());
    }
    lineIsBlank = false;
  }

  private void take(Lexeme token) {
    if (!docLines.isEmpty()) {
      token.doc = String.join("\n", docLines);
      docLines.clear();
    }
    if (token.isWord()) {
      word(token);
    } else {
      sign(token);
    }
    atLineStart = false;
    lineIsBlank = false;
  }

  private void word(Lexeme token) {
    if (token.is(MomLexer.NAME)) {
      rejectIllegalCharacter(token);
    }
    if (isLabel(token)) {
      token.setType(MomLexer.LABEL);
    } else if (token.isWord() && lastIs(MomLexer.DOT)) {
      token.setType(MomLexer.NAME);
    } else if (token.is(MomLexer.NAME)) {
      name(token);
    } else if (token.is(MomLexer.ELSE)) {
      rejoinLine();
    } else if (token.is(MomLexer.IF) && lastIs(MomLexer.ELSE)) {
      last().setType(MomLexer.ELSE_IF);
      return;
    } else if (token.startsStatement() && atLineStart) {
      // Whatever is unfinished above is an error, which should not spread to this statement.
      abandonBrackets();
      endStatement(token);
    }
    if (atStatementStart()) {
      scope.header = 0;
    }
    switch (token.getType()) {
      case MomLexer.IF, MomLexer.ELSE, MomLexer.FOR, MomLexer.WHILE, MomLexer.FN ->
          scope.header = token.getType();
      default -> {}
    }
    add(token);
  }

  private boolean isLabel(Lexeme token) {
    if (!token.isWord()
        || (scope.kind != Kind.PARENS && scope.kind != Kind.RECORD)
        || !(lastIs(MomLexer.COMMA) || lastOpensScope())) {
      return false;
    }
    String text = source.text();
    int next = token.getStopIndex() + 1;
    while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
      next++;
    }
    return text.startsWith(":", next);
  }

  /**
   * Makes a name with a character that no name may hold into an unknown token of that character.
   */
  private void rejectIllegalCharacter(Lexeme token) {
    for (int i = token.getStartIndex(); i <= token.getStopIndex(); ) {
      int c = source.text().codePointAt(i);
      int next = i + Character.charCount(c);
      if (c > 127 && !fitsInName(c, i == token.getStartIndex())) {
        token.setType(MomLexer.UNKNOWN);
        token.setStartIndex(i);
        token.setStopIndex(next - 1);
        return;
      }
      i = next;
    }
  }

  static boolean fitsInName(int c, boolean first) {
    int type = Character.getType(c);
    boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    return Character.isLetter(c)
        || (!first && (mark || Character.isDigit(c) || (c >= '₀' && c <= '₉')));
  }

  /**
   * Adjusts for words such as `tuning` and `on`, which are keywords only in certain places. The
   * word itself may become a keyword, or make one of the word before it.
   */
  private void name(Lexeme token) {
    int clause = clauseKind(token);
    if (clause != 0) {
      token.setType(clause);
    } else if (lastIs(MomLexer.NAME)) {
      int kind = headerKind(last().getText(), startsStatement(tokens.size() - 1));
      if (kind != 0) {
        last().setType(kind);
        scope.header = kind;
      }
    }
  }

  private int clauseKind(Lexeme token) {
    if (scope.header == MomLexer.DESIGN && !lastIs(MomLexer.DESIGN)) {
      String text = token.getText();
      if (text.equals("on") || text.equals("under")) {
        rejoinLine();
        return !last().endsValue() ? 0 : text.equals("on") ? MomLexer.ON : MomLexer.UNDER;
      }
    }
    if (scope.kind != Kind.GOALS) {
      return 0;
    }
    boolean first = atStatementStart();
    return switch (token.getText()) {
      case "minimize" -> first ? MomLexer.MINIMIZE : 0;
      case "maximize" -> first ? MomLexer.MAXIMIZE : 0;
      case "subject" -> first ? MomLexer.SUBJECT : 0;
      case "vary" -> first ? MomLexer.VARY : 0;
      case "from" -> last().endsValue() ? MomLexer.FROM : 0;
      case "to" -> last().endsValue() || lastIs(MomLexer.SUBJECT) ? MomLexer.TO : 0;
      default -> 0;
    };
  }

  private static int headerKind(String word, boolean startsStatement) {
    if (!startsStatement && !word.equals("design")) {
      return 0;
    }
    return switch (word) {
      case "param" -> MomLexer.PARAM;
      case "problem" -> MomLexer.PROBLEM;
      case "tuning" -> MomLexer.TUNING;
      case "noise" -> MomLexer.NOISE;
      case "method" -> MomLexer.METHOD;
      case "design" -> MomLexer.DESIGN;
      default -> 0;
    };
  }

  private void sign(Lexeme token) {
    switch (token.getType()) {
      case MomLexer.PAREN_OPEN -> enter(Kind.PARENS);
      case MomLexer.BRACKET_OPEN -> enter(Kind.BRACKETS);
      case MomLexer.QUOTE -> enter(Kind.STRING);
      case MomLexer.HOLE_OPEN -> enter(Kind.HOLE);
      case MomLexer.BRACE_OPEN -> openBrace(token);
      case MomLexer.PAREN_CLOSE -> close(token, ')');
      case MomLexer.BRACKET_CLOSE -> close(token, ']');
      case MomLexer.BRACE_CLOSE -> close(token, '}');
      case MomLexer.STRING_CLOSE -> close(token, '"');
      case MomLexer.ARROW -> markLambda();
      case MomLexer.ASSIGN -> scope.header = 0;
      case MomLexer.COLON -> {
        if (scope.kind == Kind.HOLE) {
          lexer.mode(MomLexer.IN_FORMAT);
        }
      }
      case MomLexer.SEMICOLON -> {
        if (scope.holdsStatements()) {
          scope.header = 0;
          endStatement(token);
          return;
        }
      }
      default -> {}
    }
    add(token);
  }

  /**
   * A brace right after a value opens a block, as in `if x {`, since two values are never adjacent.
   * Any other brace opens a record.
   */
  private void openBrace(Lexeme token) {
    if (scope.header != 0) {
      rejoinLine();
    }
    if (!atStatementStart() && (last().endsValue() || lastIs(MomLexer.ELSE))) {
      token.setType(MomLexer.BLOCK_OPEN);
      Kind kind = scope.header == MomLexer.DESIGN ? Kind.GOALS : Kind.BLOCK;
      scope.header = 0;
      enter(kind);
    } else {
      enter(Kind.RECORD);
    }
  }

  private void markLambda() {
    if (lastIs(MomLexer.NAME)) {
      last().setType(MomLexer.LAMBDA_NAME);
    } else if (lastIs(MomLexer.PAREN_CLOSE) && lastClosed.kind == Kind.PARENS) {
      int opener = lastClosed.opener;
      if (opener == 0 || !tokens.get(opener - 1).endsValue()) {
        tokens.get(opener).setType(MomLexer.LAMBDA_OPEN);
      }
    }
  }

  /** Closes the nearest scope that this token fits. A stray token is left for the parser. */
  private void close(Lexeme token, char closer) {
    Scope match = scope;
    while (match.closer() != closer && !match.holdsStatements() && match.kind != Kind.HOLE) {
      match = Objects.requireNonNull(match.outer);
    }
    if (match.closer() != closer || match.outer == null) {
      return;
    }
    while (scope != match) {
      leave();
    }
    if (scope.holdsStatements()) {
      endStatement(token);
    } else if (lastIs(MomLexer.COMMA) && tokens.get(tokens.size() - 2).endsValue()) {
      tokens.remove(tokens.size() - 1);
    }
    match.closed = true;
    lastClosed = match;
    leave();
  }

  private void enter(Kind kind) {
    scope = new Scope(kind, scope, tokens.size());
    selectMode();
  }

  private void leave() {
    scope = Objects.requireNonNull(scope.outer);
    selectMode();
  }

  private void selectMode() {
    lexer.mode(scope.kind == Kind.STRING ? MomLexer.IN_STRING : MomLexer.DEFAULT_MODE);
  }

  private void abandonBrackets() {
    while (!scope.holdsStatements()) {
      leave();
    }
  }

  /** Ends the statement under way, if any, at a `;` or `}`, or else just after its last token. */
  private void endStatement(Lexeme cause) {
    if (atStatementStart()) {
      return;
    }
    Lexeme end = new Lexeme(cause, scope);
    end.setType(MomLexer.END);
    if (!cause.is(MomLexer.SEMICOLON) && !cause.is(MomLexer.BRACE_CLOSE)) {
      end.setStartIndex(last().getStopIndex() + 1);
      end.setStopIndex(last().getStopIndex());
    }
    add(end);
  }

  /**
   * Removes the END token that the last line end added, because the statement turns out to go on.
   */
  private void rejoinLine() {
    if (lastIs(MomLexer.END) && last().getStopIndex() < last().getStartIndex()) {
      tokens.remove(tokens.size() - 1);
    }
  }

  private void add(Lexeme token) {
    if (scope.depth > Parser.MAX_NESTING) {
      throw SyntaxException.nestedTooDeeply(Lexeme.span(source, token, token));
    }
    if (tokens.size() == Parser.MAX_TOKENS) {
      throw Parser.tooLong(source, Parser.MAX_TOKENS + " words, numbers and signs");
    }
    token.scope = scope;
    tokens.add(token);
  }

  private boolean atStatementStart() {
    return startsStatement(tokens.size());
  }

  private boolean startsStatement(int index) {
    return scope.holdsStatements()
        && (index == scope.opener + 1 || tokens.get(index - 1).is(MomLexer.END));
  }

  private boolean lastOpensScope() {
    return tokens.size() == scope.opener + 1;
  }

  private boolean lastIs(int kind) {
    return !tokens.isEmpty() && last().is(kind);
  }

  private Lexeme last() {
    return tokens.get(tokens.size() - 1);
  }
}
