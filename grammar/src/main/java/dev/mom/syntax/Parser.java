package dev.mom.syntax;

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

/** Turns source text into a syntax tree. It is thread-safe, and its caches go when it does. */
public final class Parser {
  /** The longest source, in UTF-16 units. */
  public static final int MAX_SOURCE_LENGTH = 8_000_000;

  /** The most words, numbers and signs in a source. So many parse within a 512 MB heap. */
  public static final int MAX_TOKENS = 1_000_000;

  /** How deep brackets, blocks, lambdas, prefix operators and powers may nest. */
  public static final int MAX_NESTING = 200;

  /**
   * How deep a tree may be. Only chains that lean left ({@code a + b + c}, {@code a.b(c)[d]}) get
   * far past MAX_NESTING, so a walk loops down their left side or runs on a large stack.
   */
  public static final int MAX_DEPTH = 10_000;

  /** Parsing stops at so many errors, as the source is then hardly Mom. */
  static final int MAX_ERRORS = 50;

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
    List<SyntaxError> errors = new ArrayList<>();
    List<Stmt> statements = List.of();
    try {
      List<Lexeme> tokens = scan(source, poll);
      Mom grammar = new BoundedGrammar(source, tokens, poll);
      grammar.setErrorHandler(new Recovery(source, tokens, errors));
      statements = new Statements(source, errors, poll).lines(grammar.program().line());
    } catch (Fault fault) {
      errors.add(fault.error);
    }
    if (errors.size() > 1) {
      errors.sort(Comparator.comparingInt(error -> error.span().start()));
    }
    return new Program(
        source, statements, List.copyOf(errors.subList(0, Math.min(errors.size(), MAX_ERRORS))));
  }

  private List<Lexeme> scan(Source source, Runnable poll) {
    if (source.text().length() > MAX_SOURCE_LENGTH) {
      throw tooLong(source, MAX_SOURCE_LENGTH + " characters");
    }
    // A buffer of chars makes ANTLR count UTF-16 units, as spans do.
    CodePointBuffer text = CodePointBuffer.withChars(CharBuffer.wrap(source.text().toCharArray()));
    MomLexer lexer = new MomLexer(CodePointCharStream.fromBuffer(text));
    lexer.removeErrorListeners();
    lexer.setInterpreter(
        new LexerATNSimulator(lexer, MomLexer._ATN, automata, new PredictionContextCache()));
    return new Scanner(source, lexer, poll).scan();
  }

  static Fault tooLong(Source source, String limit) {
    return new Fault(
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
      if (++rulesEntered % 4096 == 0) {
        poll.run();
      }
      // The scanner bounds brackets, but `x -> y -> ...` and `if if ...` nest without them.
      if (rule == RULE_expression && nesting++ > MAX_NESTING) {
        throw Fault.nestedTooDeeply(Lexeme.span(source, getCurrentToken(), getCurrentToken()));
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
