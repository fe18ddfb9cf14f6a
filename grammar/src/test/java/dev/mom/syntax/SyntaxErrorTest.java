package dev.mom.syntax;

import static dev.mom.syntax.Trees.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorTest {
  /** A pilcrow stands for a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          print 1 2            ¦ 1:9  ¦ expected the end of the statement, found `2` ¦
          print 1 }            ¦ 1:9  ¦ expected the end of the statement, found `}` ¦
          print 1 $            ¦ 1:9  ¦ unexpected `$` ¦
          print "{1 2}"        ¦ 1:11 ¦ expected `}`, found `2` ¦ \\{
          print "{}"           ¦ 1:9  ¦ expected a value, found `}` ¦ \\{
          print "a {b"         ¦ 1:12 ¦ expected `}`, found `"` ¦ \\{
          print "abc¶print 2   ¦ 1:7  ¦ this string is never closed ¦ \\n
          print "a\\d"         ¦ 1:9  ¦ unknown escape `\\d` ¦ backslash
          let a = f(1¶print a  ¦ 1:10 ¦ this `(` is never closed ¦ `)`
          fn f() {¶a = [1¶b = 2¶} ¦ 2:5 ¦ this `[` is never closed ¦ `]`
          if a {¶print 1¶      ¦ 1:6  ¦ this `{` is never closed ¦ `}`
          print (1]            ¦ 1:9  ¦ expected `)`, found `]` ¦
          let a =¶let b = 2    ¦ 1:8  ¦ expected a value, found the end of the line ¦
          print 1 +            ¦ 1:10 ¦ expected a value, found the end of the script ¦
          )                    ¦ 1:1  ¦ expected a statement, found `)` ¦
          [1 2]                ¦ 1:4  ¦ expected `,` or `]`, found `2` ¦
          [1, 2; 3, 4]         ¦ 1:6  ¦ expected `,` or `]`, found `;` ¦ list of rows
          [,]                  ¦ 1:2  ¦ expected a value or `]`, found `,` ¦
          x ** 2               ¦ 1:3  ¦ unexpected `**` ¦ `^`
          x²                   ¦ 1:2  ¦ unexpected `²` ¦ `^`
          x.^2                 ¦ 1:2  ¦ unexpected `.^` ¦ elementwise
          a && b               ¦ 1:3  ¦ unexpected `&&` ¦ `and`
          print “a”            ¦ 1:7  ¦ unexpected `“` ¦ straight
          a\u200Bb             ¦ 1:2  ¦ unexpected character U+200B ¦
          def f(x):            ¦ 1:5  ¦ expected the end of the statement, found `f` ¦ fn square
          fn f(x) { return x } ¦ 1:18 ¦ expected the end of the statement, found `x` ¦ last expression
          if a { } elif b { }  ¦ 1:10 ¦ expected the end of the statement, found `elif` ¦ else if
          if a:                ¦ 1:5  ¦ expected `{`, found `:` ¦ braces
          if a = 1 { }         ¦ 1:6  ¦ expected `{`, found `=` ¦ `==`
          f(a=1)               ¦ 1:4  ¦ expected `,` or `)`, found `=` ¦ named with `:`
          print(a, b)          ¦ 1:8  ¦ expected `)`, found `,` ¦ one value
          print 2x             ¦ 1:8  ¦ expected the end of the statement, found `x` ¦ multiply
          a¶* b                ¦ 2:1  ¦ expected a statement, found `*` ¦ line above
          let a = b¶+ c        ¦ 2:1  ¦ this `+` starts a new statement, and does not continue the one above ¦ line above
          let a = b¶  -c       ¦ 2:3  ¦ this `-` starts a new statement, and does not continue the one above ¦ line above
          let a = b¶- c¶a      ¦ 2:1  ¦ this `-` starts a new statement, and does not continue the one above ¦ line above
          fn f() {¶a¶- b¶}     ¦ 3:1  ¦ this `-` starts a new statement, and does not continue the one above ¦ line above
          method m {¶x[k+1] = a¶-b¶} ¦ 3:1 ¦ this `-` starts a new statement, and does not continue the one above ¦ line above
          print "{{a}}"        ¦ 1:10 ¦ expected a field such as `name: value`, found `a` ¦ not `{{`
          for i, v in a { }    ¦ 1:6  ¦ expected `in`, found `,` ¦ one variable
          do { }               ¦ 1:4  ¦ expected the end of the statement, found `{` ¦ braces
          0x10                 ¦ 1:2  ¦ expected the end of the statement, found `x10` ¦ decimal
          for (i in a) { }     ¦ 1:5  ¦ expected a name, found `(` ¦ for i in
          fn f(x: float) = x   ¦ 1:6  ¦ expected a name, found `x:` ¦ no type
          let in = 1           ¦ 1:5  ¦ expected a name, found `in` ¦ reserved
          x -> { x + 1 }       ¦ 1:8  ¦ expected a field such as `name: value`, found `x` ¦ `fn`
          design m on p { go } ¦ 1:17 ¦ expected `minimize`, `maximize`, `subject to` or `vary`, found `go` ¦
          a < b < c            ¦ 1:7  ¦ comparisons do not chain ¦ and
          f(a: 1, a: 2)        ¦ 1:9  ¦ the argument `a` is given twice ¦
          f(a: 1, 2)           ¦ 1:9  ¦ an argument without a name cannot follow a named one ¦ name it
          r.a = 1              ¦ 1:1  ¦ this cannot be assigned ¦ never change
          f(1) = 2             ¦ 1:3  ¦ expected a parameter's name ¦
          problem p(a) = q     ¦ 1:9  ¦ a problem has no parameters ¦ `fn`
          import "{a}"         ¦ 1:8  ¦ an import's path cannot hold `{...}` ¦ \\{
          1e999                ¦ 1:1  ¦ this number is too large ¦ inf
          """)
  void namesThePlaceAndTheCause(String source, String place, String message, String hint) {
    List<SyntaxError> errors = parse(source.replace("¶", "\n")).errors();
    assertThat(errors).extracting(SyntaxError::message).containsExactly(message);
    assertThat(errors.get(0).span()).hasToString("test.mom:" + place);
    if (hint == null) {
      assertThat(errors.get(0).hints()).isEmpty();
    } else {
      assertThat(errors.get(0).hints()).singleElement().asString().contains(hint);
    }
  }

  @Test
  void reportsEveryFaultyStatementAndKeepsTheRest() {
    Program program = parse("a < b < c\nfn f() {\n  1 2\n  * 3\n  b\n}\nlet c = (1\nprint d");
    assertThat(program.errors()).extracting(e -> e.span().line()).containsExactly(1, 3, 4, 7);
    assertThat(Trees.show(program.statements()))
        .isEqualTo(
            "[Broken(_ false [a]) Definition(FN f [] [Broken(_ false []) b])"
                + " Broken(c false [let c]) Print(d)]");
  }

  @Property(seed = "1", tries = 5000)
  void anyTextGivesATreeOrErrorsInsideIt(@ForAll("soups") String text) {
    for (SyntaxError error : parse(text).errors()) {
      assertThat(error.span().start()).isBetween(0, error.span().end());
      assertThat(error.span().end()).isLessThanOrEqualTo(text.length());
      assertThat(error.message()).doesNotContain("<EOF>", "_", "null");
    }
  }

  @Provide
  Arbitrary<String> soups() {
    String pieces =
        "( ) [ ] { } { } \" \" \n \n ; , : . = -> - ^ < \\ # 1 x x \t \t if else for in fn let not"
            + " print method design on under minimize vary to 😀 ##";
    return Arbitraries.of(pieces.split(" "))
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join(parts.size() % 2 == 0 ? " " : "", parts));
  }
}
