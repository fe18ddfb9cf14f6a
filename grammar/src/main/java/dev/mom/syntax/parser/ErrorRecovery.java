package dev.mom.syntax.parser;

import dev.mom.syntax.Program;
import dev.mom.syntax.Source;
import dev.mom.syntax.SyntaxError;
import dev.mom.syntax.generated.Mom;
import java.util.List;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Reports a statement's first error and skips to the next statement. It guesses no tokens. */
final class ErrorRecovery extends DefaultErrorStrategy {
  private final Source source;
  private final List<Lexeme> tokens;
  private final List<SyntaxError> errors;
  private int lastReported = -1;

  ErrorRecovery(Source source, List<Lexeme> tokens, List<SyntaxError> errors) {
    this.source = source;
    this.tokens = tokens;
    this.errors = errors;
  }

  @Override
  public void reportError(Parser parser, RecognitionException failure) {
    int index = failure.getOffendingToken().getTokenIndex();
    // One failure passes through every rule up to its line.
    if (index > lastReported) {
      lastReported = index;
      errors.add(new UnexpectedToken(source, tokens, index, failure).describe());
    }
  }

  @Override
  public Token recoverInline(Parser parser) {
    throw new InputMismatchException(parser);
  }

  @Override
  public void recover(Parser parser, RecognitionException failure) {
    if (parser.getContext() instanceof Mom.LineContext line) {
      skipLine(parser, line.getStart().getTokenIndex());
    } else if (!(parser.getContext() instanceof Mom.ProgramContext)) {
      throw failure;
    }
  }

  /** Before each line, skips the lines that start with a token that no statement starts with. */
  @Override
  public void sync(Parser parser) {
    int rule = parser.getContext().getRuleIndex();
    if (rule != Mom.RULE_program && rule != Mom.RULE_block) {
      return;
    }
    while (parser.getCurrentToken().getType() != Token.EOF && !startsOrEndsLines(parser)) {
      reportError(parser, new InputMismatchException(parser));
      skipLine(parser, parser.getCurrentToken().getTokenIndex());
    }
  }

  private static boolean startsOrEndsLines(Parser parser) {
    return parser
        .getATN()
        .nextTokens(parser.getATN().states.get(parser.getState()))
        .contains(parser.getCurrentToken().getType());
  }

  private void skipLine(Parser parser, int first) {
    int depth = first == 0 ? 0 : tokens.get(first - 1).scope.depth;
    boolean givingUp = errors.size() >= Program.MAX_ERRORS;
    TokenStream input = parser.getTokenStream();
    while (input.LA(1) != Token.EOF) {
      Lexeme token = (Lexeme) input.LT(1);
      input.consume();
      if (token.is(Mom.END) && token.scope.depth <= depth && !givingUp) {
        return;
      }
    }
  }
}
