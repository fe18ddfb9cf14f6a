package dev.mom.syntax.parser;

import dev.mom.syntax.generated.MomLexer;
import dev.mom.syntax.parser.Scope.Kind;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * An editor's cursor in a script that may be half-written. Everything here is worked out from the
 * tokens before the cursor.
 */
public final class Cursor {
  /** The name that stands for the word which is being typed. */
  private static final String STAND_IN = "_here_";

  /**
   * The call that the cursor is in.
   *
   * @param calleeEnd the offset just past what is called
   * @param position how many arguments come before the cursor's
   * @param labels the names of the arguments so far
   * @param label the name of the cursor's own argument, if it has one
   * @param atArgument whether the cursor's word starts an argument
   */
  public record Call(
      int calleeEnd,
      int position,
      List<String> labels,
      @Nullable String label,
      boolean atArgument) {}

  private final String text;
  private final int start;
  private final int end;
  private final List<Lexeme> tokens;

  /**
   * The index of the last token, or -1. It holds the stand-in, unless the cursor is in a comment.
   */
  private final int last;

  Cursor(Parser parser, String text, int offset) {
    this.text = text;
    int from = offset;
    while (from > 0 && isInWord(text.charAt(from - 1))) {
      from--;
    }
    int to = offset;
    while (to < text.length() && isInWord(text.charAt(to))) {
      to++;
    }
    start = from;
    end = to;
    tokens = parser.tokens(text.substring(0, start) + STAND_IN);
    int index = tokens.size() - 1;
    while (index >= 0 && (tokens.get(index).is(Token.EOF) || tokens.get(index).is(MomLexer.END))) {
      index--;
    }
    last = index;
  }

  private static boolean isInWord(char c) {
    return c == '_' || Scanner.fitsInName(c, false);
  }

  /** Where the word at the cursor starts. It may be empty. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether a name could stand here: not in a comment, a number or a string's text. */
  public boolean takesName() {
    return last >= 0
        && tokens.get(last).is(MomLexer.NAME)
        && tokens.get(last).getStartIndex() == start
        && !(start < end && Character.isDigit(text.charAt(start)))
        && !(last > 0 && tokens.get(last - 1).is(MomLexer.NUMBER) && text.charAt(start - 1) == '.');
  }

  public boolean followsDot() {
    return last > 0 && tokens.get(last - 1).is(MomLexer.DOT);
  }

  /** The innermost call around the cursor within its statement, or null. */
  public @Nullable Call call() {
    Scope scope = last < 0 ? null : tokens.get(last).scope;
    for (; scope != null && !scope.holdsStatements(); scope = scope.outer) {
      if (scope.kind == Kind.PARENS
          && scope.opener > 0
          && tokens.get(scope.opener - 1).endsValue()) {
        return callIn(scope);
      }
    }
    return null;
  }

  private Call callIn(Scope parentheses) {
    List<String> labels = new ArrayList<>();
    String label = null;
    int position = 0;
    int separator = parentheses.opener;
    for (int i = separator + 1; i <= last; i++) {
      Lexeme token = tokens.get(i);
      if (token.scope == parentheses && token.is(MomLexer.COMMA)) {
        position++;
        separator = i;
        label = null;
      } else if (token.scope == parentheses && token.is(MomLexer.LABEL)) {
        label = token.getText();
        labels.add(label);
      }
    }
    int calleeEnd = tokens.get(parentheses.opener - 1).getStopIndex() + 1;
    return new Call(calleeEnd, position, labels, label, separator == last - 1);
  }

  /**
   * Versions of the script in which the cursor's statement may parse, likeliest first: the whole
   * script, and then the script cut after the word with its brackets closed. They are all the same
   * up to the start of the word.
   */
  public List<String> repairs() {
    String head = text.substring(0, start) + (start == end ? STAND_IN : text.substring(start, end));
    List<String> repairs = new ArrayList<>(List.of(head + text.substring(end)));
    if (last >= 0) {
      Call call = call();
      boolean needsLabel = call != null && call.label() == null && !call.labels().isEmpty();
      String cut = needsLabel && call != null && call.atArgument() ? head + ": 0" : head;
      repairs.add(cut + closers(" {}"));
      repairs.add(cut + closers(" on none {}"));
    }
    return repairs;
  }

  private String closers(String afterHeader) {
    StringBuilder closers = new StringBuilder();
    for (Scope scope = tokens.get(last).scope; scope != null; scope = scope.outer) {
      if (scope.header != 0 && scope.kind != Kind.BRACKETS) {
        closers.append(afterHeader);
      }
      if (scope.outer != null) {
        closers.append(scope.closer());
      }
    }
    return closers.toString();
  }
}
