package dev.mom.syntax.format;

import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.format.LineBreaker.Break;
import dev.mom.syntax.generated.MomLexer;
import dev.mom.syntax.parser.Lexeme;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Passes the tokens of a script without errors to the layout, in order, with the comments between
 * them. A comment stays between the same two tokens, so the line end after it is always legal.
 */
final class TokenWriter {
  final LineBreaker layout = new LineBreaker();

  private final Source source;
  private final List<Lexeme> tokens = new ArrayList<>();
  private final List<Span> comments;
  private int nextToken;
  private int nextComment;

  /** Where the last token or comment that was written ends, or -1. */
  private int written = -1;

  private boolean afterComment;

  TokenWriter(Source source, List<Lexeme> scanned, List<Span> comments) {
    this.source = source;
    this.comments = comments;
    for (Lexeme token : scanned) {
      if (!token.is(MomLexer.END)) {
        tokens.add(token);
      }
    }
  }

  private Lexeme next() {
    return tokens.get(nextToken);
  }

  /** Whether a comment is due before the next token. One before a comma goes after it. */
  boolean atComment() {
    // The token for `else if` covers only the first word.
    Lexeme limit = next().is(MomLexer.ELSE_IF) ? tokens.get(nextToken + 1) : next();
    return nextComment < comments.size()
        && !next().is(MomLexer.COMMA)
        && comments.get(nextComment).start() < limit.getStartIndex();
  }

  /** Whether a comment is due anywhere before a later token. */
  boolean hasCommentBefore(Token closer) {
    return nextComment < comments.size()
        && comments.get(nextComment).start() < closer.getStartIndex();
  }

  void token() {
    boolean sameLevel =
        next().is(MomLexer.ELSE) || next().is(MomLexer.ELSE_IF) || next().is(MomLexer.BLOCK_OPEN);
    if (sameLevel) {
      comments();
    } else {
      strayComments();
    }
    write(next().is(MomLexer.ELSE_IF) ? "else if" : next().getText());
  }

  /** Writes the tokens up to this one exactly as they stand. */
  void verbatim(Token last) {
    strayComments();
    int start = next().getStartIndex();
    while (next().getStartIndex() < last.getStartIndex()) {
      nextToken++;
    }
    write(source.text().substring(start, last.getStopIndex() + 1));
  }

  private void write(String text) {
    layout.text(text);
    written = next().getStopIndex() + 1;
    afterComment = false;
    nextToken++;
  }

  void space() {
    layout.text(" ");
  }

  void open() {
    strayComments();
    layout.open();
  }

  void add(Break place) {
    comments();
    layout.add(place);
  }

  /** Writes comments at a place where the layout has no break, and indents the code after them. */
  private void strayComments() {
    if (atComment()) {
      layout.indent();
      comments();
      layout.text("");
      layout.dedent();
    }
  }

  void comments() {
    while (atComment()) {
      comment();
    }
  }

  private void comment() {
    Span comment = comments.get(nextComment++);
    boolean trailing = written >= 0 && !afterComment && linesTo(comment.start()) <= 0;
    layout.comment(comment.text().stripTrailing(), trailing);
    written = Math.max(written, comment.end());
    afterComment = true;
  }

  /** The comments before a statement or a block's end. A run of blank lines there becomes one. */
  void betweenStatements(boolean first, boolean last) {
    boolean started = !first;
    while (atComment()) {
      int lines = linesTo(comments.get(nextComment).start());
      if (started && lines > 1) {
        layout.blankLine();
      }
      started |= written < 0 || lines > 0;
      comment();
    }
    if (started && !last && linesTo(next().getStartIndex()) > 1) {
      layout.blankLine();
    }
  }

  private int linesTo(int offset) {
    return source.lineAt(offset) - source.lineAt(Math.max(0, written));
  }
}
