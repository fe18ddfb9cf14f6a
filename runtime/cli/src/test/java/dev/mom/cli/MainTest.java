package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.cli.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @TempDir Path folder;

  @Test
  void evalPrintsTheLastValueAndTakesALeadingMinus() {
    assertThat(Outcome.of("eval", "-1 + 2")).isEqualTo(good("1\n"));
    assertThat(Outcome.of("eval", "-pi < 0", "--json")).isEqualTo(good("true\n"));
    assertThat(Outcome.of("eval", "--", "--pi > 0")).isEqualTo(good("true\n"));
    assertThat(Outcome.of("eval", "--json", "print \"α\"; print inf"))
        .isEqualTo(good("\"α\"\n\"Infinity\"\n"));
  }

  @Test
  void runStartsPathsFromTheScriptsFolder() throws IOException {
    Files.writeString(folder.resolve("other.mom"), "let a = 6");
    Path script =
        Files.writeString(folder.resolve("a b.mom"), "import \"other.mom\"\nprint a * 7\na");
    assertThat(Outcome.of("run", script.toString(), "--threads=2")).isEqualTo(good("42\n"));
  }

  @Test
  void theScriptThatTrainsTheClassArchiveRuns() throws IOException {
    Path script = Files.copy(Path.of("src/main/training.mom"), folder.resolve("training.mom"));
    Outcome outcome = Outcome.of("run", script.toString(), "--set", "kappa=10");
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("ringing");
  }

  @Test
  void standardInputMustBeUtf8() {
    assertThat(Outcome.withInput("\uFEFFprint \"é\"\r\n".getBytes(UTF_8), "run", "-"))
        .isEqualTo(good("é\n"));
    assertThat(Outcome.withInput("print \"é\"".getBytes(ISO_8859_1), "run", "-"))
        .isEqualTo(new Outcome(1, "", "error: cannot read <stdin>: it is not UTF-8 text\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1      | a=-1e3        | -1000
          1      | a=[1, 2^3]    | [1,8]
          false  | a=true        | true
          none   | a="x=y"       | "x=y"
          "text" | a=data/07.csv | "data/07.csv"
          "text" | a=007         | "007"
          "text" | a="quoted"    | "quoted"
          """)
  void setGivesAParamItsValue(String fallback, String setting, String json) {
    assertThat(Outcome.of("eval", "--json", "--set", setting, "param a = " + fallback + "; a"))
        .isEqualTo(good(json + "\n"));
  }

  /** CODE stands for a script that has the param kappa, and prints. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          walk                      | no command `walk`
          --json run a.mom          | expected a command before `--json`
          a.mom                     | `mom run a.mom`
          run                       | needs one FILE, but got none
          run a b                   | but got `a`, `b`
          run nowhere.mom           | no file `nowhere.mom`
          eval CODE --js            | no option `--js`
          eval CODE --threads       | --threads needs N
          eval CODE --threads 0     | cannot be `0`
          eval CODE --threads 1.5   | cannot be `1.5`
          eval CODE --set kappa     | NAME=VALUE
          eval CODE --set kappa=    | there is no value
          eval CODE --set kappa=10x | cannot set kappa to `10x`
          eval CODE --set kappa=1,5 | cannot set kappa to `1,5`
          eval CODE --set kappa=1;5 | cannot set kappa to `1;5`
          eval CODE --set kapa=1    | it has kappa
          """)
  void aWrongCommandLineRunsNothing(String line, String cause) {
    String[] arguments = line.split(" ", -1);
    if (line.contains("CODE")) {
      arguments[1] = "print 1; param kappa = 1";
    }
    Outcome outcome = Outcome.of(arguments);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).startsWith("error: ").contains(cause);
  }

  @Test
  void aSyntaxErrorShowsItsPlaceAndRunsNothing() {
    String expected =
        """
        error: expected the end of the statement, found `2`
          --> <eval>:2:9
           |
         2 | print 1 2
           |         ^
        """;
    assertThat(Outcome.of("eval", "print 0\nprint 1 2")).isEqualTo(new Outcome(1, "", expected));
  }

  @Test
  void endlessRecursionIsAPlainError() {
    Outcome outcome = Outcome.of("eval", "print 1; fn f(x) = 1 + f(x); f(0)");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEqualTo("1\n");
    assertThat(outcome.err()).startsWith("error: ").doesNotContain("java.").hasSizeLessThan(1000);
  }

  @Test
  void helpAndVersionGoToStandardOutput() {
    assertThat(Outcome.of("--help").out()).contains("run FILE", "eval CODE");
    assertThat(Outcome.of("eval", "--help").out()).contains("--set NAME=VALUE", "--threads N");
    assertThat(Outcome.of("--version").out()).matches("mom \\d+\\.\\d+\\.\\d+\n");
    assertThat(Outcome.of().status()).isEqualTo(2);
  }

  @Test
  void aFullDiskIsAFault() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }

          @Override
          public void write(byte[] bytes, int from, int count) throws IOException {
            write(0);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(InputStream.nullInputStream(), full, err, false);
    assertThat(Main.run(List.of("eval", "while true { print 1 }"), console)).isEqualTo(1);
    assertThat(err.toString(UTF_8))
        .isEqualTo("error: cannot write the output: No space left on device\n");
  }
}
