package dev.mom.syntax.parser;

import dev.mom.syntax.generated.Mom;
import dev.mom.syntax.parser.Scope.Kind;
import java.util.List;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Hints for errors that come from the habits of other languages, or from pasted text. */
public final class SyntaxHints {
  private static final String LITERAL_BRACE =
      "in a string, `{...}` holds a value; write `\\{` for the brace itself, not `{{`";
  private static final String BRACES = "a body goes in braces, as in `if x > 0 { ... }`";
  private static final String CONDITIONAL = "write `if condition { a } else { b }`";
  private static final String LOOP = "write `for i in range(n) { ... }`";
  private static final String FUNCTION = "write a function as `fn square(x) = x^2` or `x -> x^2`";

  private final List<Lexeme> tokens;
  private final int index;
  private final IntervalSet expected;
  private final Lexeme found;
  private final Lexeme previous;

  SyntaxHints(List<Lexeme> tokens, int index, IntervalSet expected) {
    this.tokens = tokens;
    this.index = index;
    this.expected = expected;
    this.found = tokens.get(index);
    this.previous = before(index);
  }

  static String forUnclosed(Scope scope) {
    if (scope.kind == Kind.STRING) {
      return scope.outer != null && scope.outer.quoted
          ? LITERAL_BRACE
          : "a string ends with `\"` on the line where it starts; write `\\n` for a line break";
    }
    return scope.kind == Kind.HOLE
        ? LITERAL_BRACE
        : "add the `" + scope.closer() + "` that it needs";
  }

  @Nullable String hint() {
    String hint = found.is(Mom.UNKNOWN) ? forSign(found.getText()) : null;
    if (hint == null && previous.scope.quoted) {
      return previous.is(Mom.FORMAT) || found.is(Mom.UNKNOWN)
          ? "a format is plain text, as in `{x:.3f}`"
          : LITERAL_BRACE;
    }
    if (hint == null && !found.is(Mom.UNKNOWN)) {
      hint = forWord(firstOfStatement());
      hint = hint != null ? hint : forWord(previous);
      hint = hint != null ? hint : forWord(found);
      hint = hint != null ? hint : forPlace();
    }
    return hint;
  }

  private static @Nullable String forSign(String sign) {
    return switch (sign) {
      case "**", "²", "³" -> "the power is `^`, as in `x^2`";
      case "&&", "&" -> "write `and`";
      case "||", "|" -> "write `or`; for a size, `abs(x)` or `norm(x)`";
      case "!", "~" -> "write `not`";
      case "===" -> "write `==`";
      case "!==", "~=", "≠" -> "write `!=`";
      case "≤" -> "write `<=`";
      case "≥" -> "write `>=`";
      case "++" -> "write `+= 1`";
      case "=>", "→" -> "write `->`";
      case "?" -> CONDITIONAL;
      case "//" -> "a comment starts with `#`; to divide and round down, write `floor(a / b)`";
      case "/*" -> "a comment starts with `#` and ends with its line";
      case ".*", "./", ".^" -> "`" + sign.charAt(1) + "` is elementwise already";
      case "'", "`" -> "a string goes in double quotes";
      case "“", "”", "„", "‘", "’" -> "a string goes in straight double quotes: \"text\"";
      case "−", "–", "—" -> "write the minus sign as `-`";
      case "×", "·", "⋅", "∗" -> "write `*`";
      case "÷" -> "write `/`";
      case "∞" -> "write `inf`";
      case "∇" -> "write `grad(x)`";
      case "√" -> "write `sqrt(x)`";
      case "\\" -> "a statement continues by itself inside brackets or after an operator";
      default -> null;
    };
  }

  private static @Nullable String forWord(Lexeme word) {
    return word.is(Mom.NAME) ? forName(word.getText()) : null;
  }

  /** The hint for a name that is a keyword in another language, or else null. */
  public static @Nullable String forName(String name) {
    return switch (name) {
      case "True", "False" -> "write `true` or `false`";
      case "None", "null", "nil", "undefined" -> "write `none`";
      case "break", "continue" ->
          "there is no `" + name + "`: use `if`, or the condition of `while`";
      case "def", "function", "func", "lambda" -> FUNCTION;
      case "return" -> "there is no `return`: a block's value is its last expression";
      case "elif", "elseif", "elsif" -> "write `else if`";
      case "const", "val" -> "write `let`";
      case "then", "do" -> BRACES;
      case "is" -> "compare with `==` or `!=`";
      case "mod" -> "the remainder is `%`";
      default -> null;
    };
  }

  private @Nullable String forPlace() {
    Scope scope = previous.scope;
    if (expected.contains(Mom.NAME) && !expected.contains(Mom.NUMBER) && found.isWord()) {
      return "`" + found.getText() + "` is a reserved word";
    }
    if (scope.kind == Kind.RECORD && before(scope.opener).is(Mom.ARROW) && !previous.endsValue()) {
      return "after `->`, `{` opens a record; for a body of statements, declare a `fn`";
    }
    return switch (found.getType()) {
      case Mom.ASSIGN -> forEqualsSign(scope);
      case Mom.COLON ->
          scope.kind == Kind.PARENS || tokens.get(index + 1).is(Mom.NUMBER)
              ? "for a run of numbers, write `range(a, b)`"
              : expected.contains(Mom.BLOCK_OPEN) ? BRACES : null;
      case Mom.IF -> previous.endsValue() && !previous.is(Mom.BRACE_CLOSE) ? CONDITIONAL : null;
      case Mom.ELSE, Mom.ELSE_IF -> "`else` follows the `}` of an `if`";
      case Mom.FN -> FUNCTION;
      case Mom.IN ->
          previous.endsValue() ? "to look for an item, write `contains(list, item)`" : null;
      case Mom.PAREN_OPEN -> previous.is(Mom.FOR) ? LOOP : null;
      case Mom.LABEL ->
          expected.contains(Mom.NUMBER)
              ? null
              : "a parameter has no type, and its default follows `=`";
      case Mom.PERCENT -> expected.contains(Mom.LET) ? forSign("/*") : null;
      case Mom.SEMICOLON -> "a matrix is a list of rows, as in `[[1, 2], [3, 4]]`";
      case Mom.COMMA -> forComma();
      case Mom.QUOTE ->
          previous.getText().equals("f") ? "every string takes `{value}`, so drop the `f`" : null;
      case Mom.NAME, Mom.NUMBER -> forAdjacentValue();
      case Mom.STAR, Mom.SLASH, Mom.CARET, Mom.AT, Mom.AND, Mom.OR, Mom.DOT, Mom.COMPARISON ->
          index > 0 && previous.is(Mom.END)
              ? "to continue a statement, put the operator at the end of the line above"
              : null;
      default -> null;
    };
  }

  private @Nullable String forEqualsSign(Scope scope) {
    if (expected.contains(Mom.IN)) {
      return LOOP;
    } else if (scope.kind == Kind.PARENS && before(scope.opener).endsValue()) {
      return "an argument is named with `:`, as in `beta: 0.9`";
    }
    return expected.contains(Mom.NUMBER) || !previous.endsValue() ? null : "compare with `==`";
  }

  private @Nullable String forComma() {
    if (!previous.endsValue()) {
      return null;
    } else if (expected.contains(Mom.IN)) {
      return "a loop has one variable; take a pair apart with `pair[0]` and `pair[1]`";
    } else if (firstOfStatement().is(Mom.PRINT)) {
      return "`print` takes one value; for several, write `print \"{a} {b}\"`";
    } else if (firstOfStatement().is(Mom.ASSERT)) {
      return "write `assert condition, \"message\"`";
    }
    return previous.scope.kind == Kind.PARENS ? "a list goes in square brackets" : null;
  }

  private @Nullable String forAdjacentValue() {
    if (previous.is(Mom.IMPORT)) {
      return "write `import \"other.mom\"`; the library needs no import";
    } else if (!previous.is(Mom.NUMBER) || previous.getStopIndex() + 1 != found.getStartIndex()) {
      return expected.contains(Mom.BLOCK_OPEN) ? BRACES : null;
    }
    if (found.getText().startsWith("_") || previous.getText().equals("0")) {
      return "a number is decimal, as in 42, 10_000 or 1.5e-3";
    }
    return found.is(Mom.NAME)
        ? "to multiply, write `*` between the number and the name"
        : previous.getText().endsWith(".") ? "for a run of numbers, write `range(a, b)`" : null;
  }

  private Lexeme firstOfStatement() {
    int first = index;
    while (first > 0 && !before(first).is(Mom.END) && !before(first).is(Mom.BLOCK_OPEN)) {
      first--;
    }
    return tokens.get(first);
  }

  private Lexeme before(int position) {
    return tokens.get(Math.max(0, position - 1));
  }
}
