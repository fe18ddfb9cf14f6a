package dev.mom.syntax.parser;

import dev.mom.syntax.Program;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import dev.mom.syntax.SyntaxError;
import dev.mom.syntax.generated.Mom;
import dev.mom.syntax.generated.MomLexer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;
import org.jspecify.annotations.Nullable;

/** Turns source text into a syntax tree. It is thread-safe, and its caches are freed with it. */
public final class Parser {
  /** The longest source, in UTF-16 units. */
  public static final int MAX_SOURCE_LENGTH = 8_000_000;

  /** The most tokens in a source. A source with this many parses within a 512 MB heap. */
  static final int MAX_TOKENS = 1_000_000;

  /** How deep brackets, blocks, lambdas, prefix operators and powers may nest. */
  static final int MAX_NESTING = 200;

  /**
   * How deep a tree may be. Only chains that lean left ({@code a + b + c}, {@code a.b(c)[d]}) get
   * far past MAX_NESTING, so a walk loops down their left side or runs on a large stack.
   */
  static final int MAX_DEPTH = 10_000;

  /** How many tokens, rules or nodes are handled between two polls: about a millisecond of work. */
  static final int POLL_INTERVAL = 4096;

  /** The words that start a construct or stand for a value, reserved or not. */
  public static final List<String> KEYWORDS =
      List.of(
          ("let var param fn problem tuning noise method import print assert for in while if else"
                  + " and or not true false none design on under minimize maximize subject to vary"
                  + " from")
              .split(" "));

  /** The lexer's automata, built as they are used. The grammar needs none. */
  private final DFA[] automata = new DFA[MomLexer.modeNames.length];

  public Parser() {
    for (int mode = 0; mode < automata.length; mode++) {
      automata[mode] = new DFA(MomLexer._ATN.getDecisionState(mode), mode);
    }
  }

  /**
   * Parses a script. Faults are in the result, in source order, and never thrown.
   *
   * @param poll is called every so often, and may throw to stop the work
   */
  public Program parse(Source source, Runnable poll) {
    return read(source, poll).program();
  }

  /** A program, and what the formatter needs besides. The tree is null if the scan failed. */
  public record Result(
      Program program,
      Mom.@Nullable ProgramContext tree,
      List<Lexeme> tokens,
      List<Span> comments) {}

  /** The place at an offset in a script. */
  public Cursor cursor(String text, int offset) {
    return new Cursor(this, text, offset);
  }

  /** Whether a script stops inside brackets or after an operator, so that a next line goes on. */
  public boolean isUnfinished(String text) {
    List<Lexeme> tokens = tokens(text);
    for (int i = tokens.size() - 2; i >= 0; i--) {
      Lexeme last = tokens.get(i);
      if (!last.is(Mom.END) || last.getText().equals(";")) {
        return !last.scope.quoted && (last.scope.depth > 0 || last.continuesLine());
      }
    }
    return text.substring(text.lastIndexOf('\n') + 1).stripLeading().startsWith("##");
  }

  /** Whether a next line belongs to the last statement of a script, or to the comments in it. */
  public boolean continues(String text, String line) {
    Lexeme before = null;
    for (Lexeme token : tokens(text + "\n" + line)) {
      if (token.getStartIndex() > text.length() && !token.is(Mom.END) && !token.is(Mom.EOF)) {
        return before == null || !before.is(Mom.END) || before.scope.depth > 0;
      }
      before = token;
    }
    return isUnfinished(text);
  }

  /** The tokens, with EOF last, or none at all if the text passes a limit. */
  List<Lexeme> tokens(String text) {
    try {
      return scanner(new Source("", text), () -> {}).scan();
    } catch (SyntaxException pastLimit) {
      return List.of();
    }
  }

  public Result read(Source source, Runnable poll) {
    Mom.ProgramContext tree = null;
    List<Lexeme> tokens = List.of();
    List<Span> comments = List.of();
    List<SyntaxError> errors = new ArrayList<>();
    List<Stmt> statements = List.of();
    try {
      Scanner scanner = scanner(source, poll);
      tokens = scanner.scan();
      comments = scanner.comments;
      Mom grammar = new BoundedGrammar(source, tokens, poll);
      grammar.setErrorHandler(new ErrorRecovery(source, tokens, errors));
      tree = grammar.program();
      statements = new StatementBuilder(source, tokens, errors, poll).lines(tree.line());
    } catch (SyntaxException fault) {
      errors.add(fault.error);
    }
    if (errors.size() > 1) {
      errors.sort(Comparator.comparingInt(error -> error.span().start()));
    }
    List<SyntaxError> first =
        List.copyOf(errors.subList(0, Math.min(errors.size(), Program.MAX_ERRORS)));
    return new Result(new Program(source, statements, first), tree, tokens, comments);
  }

  private Scanner scanner(Source source, Runnable poll) {
    if (source.text().length() > MAX_SOURCE_LENGTH) {
      throw tooLong(source, MAX_SOURCE_LENGTH + " characters");
    }
    // A buffer of chars makes ANTLR count UTF-16 units, as spans do.
    CodePointBuffer text = CodePointBuffer.withChars(CharBuffer.wrap(source.text().toCharArray()));
    MomLexer lexer = new MomLexer(CodePointCharStream.fromBuffer(text));
    lexer.removeErrorListeners();
    lexer.setInterpreter(
        new LexerATNSimulator(lexer, MomLexer._ATN, automata, new PredictionContextCache()));
    return new Scanner(source, lexer, poll);
  }

  static SyntaxException tooLong(Source source, String limit) {
    return new SyntaxException(
        new Span(source, 0, 0),
        "the script has more than " + limit,
        "keep large data in a file, and load it with `read_csv` or `read_matrix`");
  }

  /** The generated parser, with a bound on its recursion and a poll. */
  private static final class BoundedGrammar extends Mom {
    private final Source source;
    private final Runnable poll;
    private int nesting;
    private int rulesEntered;

    BoundedGrammar(Source source, List<Lexeme> tokens, Runnable poll) {
      super(new BufferedTokenStream(new ListTokenSource(tokens)));
      this.source = source;
      this.poll = poll;
      removeErrorListeners();
      setTrimParseTree(true);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      if (++rulesEntered % POLL_INTERVAL == 0) {
        poll.run();
      }
      // The scanner bounds brackets, but `x -> y -> ...` and `if if ...` nest without them.
      if (rule == RULE_expression && nesting++ > MAX_NESTING) {
        throw SyntaxException.nestedTooDeeply(
            Lexeme.span(source, getCurrentToken(), getCurrentToken()));
      }
      super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
      if (_ctx.getRuleIndex() == RULE_expression) {
        nesting--;
      }
      super.exitRule();
    }
  }
}
