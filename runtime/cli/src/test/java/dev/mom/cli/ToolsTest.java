package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check}, {@code fmt}, {@code doc}, and {@code repl} from a pipe. */
class ToolsTest {
  @TempDir Path folder;

  private String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  private static Outcome piped(String input, String... arguments) {
    return Outcome.withInput(input.getBytes(UTF_8), arguments);
  }

  @Test
  void checkRunsNothingAndTellsASharedFaultOnce() throws IOException {
    assertThat(Outcome.of("check", write("a.mom", "print 1; save(1, \"out.json\"); assert false")))
        .isEqualTo(good(""));
    assertThat(folder.resolve("out.json")).doesNotExist();
    write("b.mom", "import \"sub/c.mom\"\nlet = 2");
    write("sub/c.mom", "print typo");
    Outcome outcome = Outcome.of("check", folder.toString());
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).containsOnlyOnce("unknown name `typo`").contains("b.mom:2:5");
    assertThat(Outcome.of("check").status()).isEqualTo(2);
    assertThat(Outcome.of("check", "missing.mom").status()).isEqualTo(2);
  }

  @Test
  void fmtRewritesSoundFilesAndLeavesTheOthers() throws IOException {
    String broken = write("a.mom", "let  a = (1");
    String untidy = write("sub/b.mom", "print  1+2");
    String hidden = write(".hidden/c.mom", "print  3");
    assertThat(Outcome.of("fmt", "--check", untidy))
        .isEqualTo(new Outcome(1, untidy + " is not formatted\n", ""));
    assertThat(Path.of(untidy)).hasContent("print  1+2");

    Outcome outcome = Outcome.of("fmt", folder.toString());
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("a.mom:1:10");
    assertThat(Path.of(broken)).hasContent("let  a = (1");
    assertThat(Path.of(hidden)).hasContent("print  3");
    assertThat(Path.of(untidy)).hasContent("print 1 + 2\n");
    assertThat(Outcome.of("fmt", "--check", untidy)).isEqualTo(good(""));
    assertThat(piped("a;b", "fmt", "-")).isEqualTo(good("a\nb\n"));
  }

  @Test
  void docDescribesTheLibrary() {
    assertThat(Outcome.of("doc").out())
        .containsSubsequence("Methods", "gmm", "Problems", "logistic");
    assertThat(Outcome.of("doc", "analyze").out()).contains("analyze(problem", "risk(theta)");
    assertThat(Outcome.of("doc", "mean_gap").out())
        .contains("analysis.mean_gap", "simulation.mean_gap");
    assertThat(Outcome.of("doc", "analyse"))
        .isEqualTo(
            new Outcome(
                1, "", "error: the manual has no `analyse`\n   = hint: did you mean `analyze`?\n"));
  }

  @Test
  void docDescribesAFileWithoutRunningIt() throws IOException {
    String file =
        write(
            "mine.mom",
            """
            assert false
            ## How steep.
            param kappa = 100
            let plain = 1
            fn _hidden() = 1
            ## Finds f* <b>fast</b>, by `a * b`.
            method mine(a, b = 2) = gd(a * b)
            """);
    assertThat(Outcome.of("doc", file))
        .isEqualTo(
            good(
                """
                param kappa = 100
                  How steep.

                method mine(a, b = 2)
                  Finds f* <b>fast</b>, by `a * b`.
                """));
    assertThat(Outcome.of("doc", "--markdown", file, "mine").out())
        .endsWith("\nFinds f\\* \\<b>fast\\</b>, by `a * b`.\n");
  }

  @Test
  void replShowsValuesAndRedefines() {
    String input =
        """
        let a = 2
        ## Scales.
        fn f(x) {
          a * x
        }
        let a = a +
          1
        f(a); "two"
        var n = 0
        for i in range(4) { n += i }
        if n == 0 { "no" }
        else { n }
        :doc f
        fn f(x) = if x == 0 { 1 } else { x * f(x - 1) }
        f(4)
        :quit
        5
        """;
    assertThat(piped(input, "repl")).isEqualTo(good("6\ntwo\n6\nf(x)\n  Scales.\n24\n"));
  }

  @Test
  void replOutlivesFaultsAndKeepsWhatWasDefined() {
    String input =
        """
        let a = 1; var n = 1; n = 2; assert false; let b = 2
        b
        let a = [][0]
        1 +* 2
        let c = sqrt(
        fn loop(x) = loop(x)
        loop(1)
        a = 5
        :doc nothing
        :what
        [a, n]
        (\
        """;
    Outcome outcome = piped(input, "repl", "--json");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out().replace(" ", "").replace(".0", "")).isEqualTo("[1,2]\n");
    assertThat(outcome.err().lines().filter(line -> line.startsWith("error: "))).hasSize(10);
    assertThat(outcome.err()).contains("unknown name `b`", "too deep").doesNotContain("itself");
  }
}
