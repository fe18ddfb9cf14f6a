package dev.mom.syntax.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.syntax.Programs;
import dev.mom.syntax.Source;
import dev.mom.syntax.Trees;
import dev.mom.syntax.parser.Parser;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FormatterTest {
  private static final Parser PARSER = new Parser();

  private static String format(String text) {
    return Formatter.format(PARSER, new Source("test.mom", text), () -> {});
  }

  private static void assertLayout(String text, String expected) {
    assertThat(format(text)).isEqualTo(expected);
    assertThat(format(expected)).isEqualTo(expected);
  }

  @Test
  void setsEquationsAsInAPaperAndKeepsSpellings() {
    assertLayout(
        "method m( a,b=1_000.0 ){y[ k ]=x[k - 1]*( 1E-3 ) ^ 2;x[k + 1]=-y[k][ 1 : 2*k ]}\r\n",
        """
        method m(a, b = 1_000.0) {
          y[k] = x[k-1] * (1E-3)^2
          x[k+1] = -y[k][1:2 * k]
        }
        """);
    assertLayout("print \"{ a+1 :.2f} # b\"", "print \"{ a+1 :.2f} # b\"\n");
    assertLayout("+ +1 .a", "+ +1 .a\n");
    assertLayout(" \n\n", "");
  }

  @Test
  void joinsWhatFitsAndKeepsOneBlankLine() {
    assertLayout(
        "\n\nlet a = f(\n1,\n{b:2,},\n)\n\n\n\nif a\n{\n\n1\n}\nelse{2}\nfor i in a{}",
        "let a = f(1, {b: 2})\n\nif a { 1 } else { 2 }\nfor i in a {}\n");
  }

  @Test
  void breaksLongLinesInStages() {
    String a = "a".repeat(45);
    assertLayout(
        "let some_name = f(" + a + ", " + a + ")", "let some_name =\n  f(" + a + ", " + a + ")\n");
    assertLayout(
        "print function(" + a + ", " + a + ")", "print function(\n  " + a + ", " + a + "\n)\n");
    assertLayout(
        "f(" + a + ", " + a + ", " + a + ")", "f(\n  " + a + ",\n  " + a + ",\n  " + a + ",\n)\n");
    assertLayout("print " + a + " + 2 * " + a + " * 3", "print " + a + " +\n  2 * " + a + " * 3\n");
    assertLayout(
        "[" + "1000, ".repeat(20) + "]",
        "[\n  " + "1000, ".repeat(15) + "1000,\n  1000, 1000, 1000, 1000,\n]\n");
  }

  @Test
  void keepsCommentsInPlaceAndAlignsThem() {
    assertLayout(
        """
        #!shebang

        ## Doc.
        fn f(a,#first
        bb#second
        ){#header

        #inside
        if a{1}#yes
        else{2}
        #last
        }
        #end\
        """,
        """
        #!shebang

        ## Doc.
        fn f(
          a,   #first
          bb,  #second
        ) {    #header
          #inside
          if a {
            1
          }  #yes
          else {
            2
          }
          #last
        }
        #end
        """);
  }

  @Test
  void keepsTheSemicolonBeforeASignThatWouldSeemToContinueALine() {
    assertLayout("fn f() { a; - -b; +c; - d }", "fn f() {\n  a; --b; +c\n  -d\n}\n");
  }

  @Test
  void refusesASyntaxError() {
    assertThat(format("let a = (1")).isNull();
    assertThat(format("1 < 2 < 3")).isNull();
  }

  @Property(seed = "1", tries = 1500)
  void keepsMeaningAndCommentsAndIsIdempotent(@ForAll long seed) {
    String text = new Programs(seed, new Random(seed + 1), true).program();
    String once = format(text);
    assertThat(Trees.tree(once)).as(text).isEqualTo(Trees.tree(text));
    assertThat(comments(once)).as(text).isEqualTo(comments(text));
    assertThat(format(once)).as(text).isEqualTo(once);
    assertThat(once).doesNotContain(" \n", "\n\n\n", "\r", "\t");
  }

  @Property(seed = "2", tries = 500)
  void givesOneLayoutHoweverAProgramWasSpaced(@ForAll long seed) {
    assertThat(format(new Programs(seed, new Random(1), false).program()))
        .isNotNull()
        .isEqualTo(format(new Programs(seed, new Random(2), false).program()));
  }

  private static List<String> comments(String text) {
    return Pattern.compile("#+ note \\d+").matcher(text).results().map(MatchResult::group).toList();
  }
}
