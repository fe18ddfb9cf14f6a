package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherIT extends InShell {
  @Test
  void runsThroughLinksAndKeepsUtf8InAnyLocale() throws Exception {
    String commands =
        """
        mkdir 'a b' && ln -s "$MOM" 'a b/first' && ln -s first 'a b/second'
        echo 'param α = "a"; print "{α} {0.5:.2f}"' > 'é *.mom'
        LC_ALL=C JAVA_OPTS=-Duser.language=de 'a b/second' run 'é *.mom' --set α=速度
        """;
    assertThat(shell(commands)).isEqualTo(good("速度 0.50\n"));
  }

  /** German has a decimal comma, and Turkish other rules for the case of an i. */
  @Test
  void theJvmsLanguageChangesNothing() throws Exception {
    Files.writeString(
        folder.resolve("m.mtx"),
        "%%MatrixMarket MATRIX Coordinate INTEGER Symmetric\n2 2 3\n1 1 2\n2 1 1\n2 2 2\n");
    Files.writeString(
        folder.resolve("s.mom"),
        """
        param language = ""
        assert read_matrix("m.mtx") == [[2, 1], [1, 2]]
        print "{0.5:.2f}"
        for ending in ["csv", "json", "md", "tex"] {
          save([{Item: 1234.5, inf: inf, tiny: 1.5e-9}], "{language}/t.{ending}")
        }
        """);
    String commands =
        """
        for language in en de tr; do
          mkdir $language
          JAVA_OPTS=-Duser.language=$language "$MOM" run s.mom --set language=$language
        done
        diff -r en de && diff -r en tr
        """;
    assertThat(shell(commands)).isEqualTo(good("0.50\n".repeat(3)));
  }

  @Test
  void startsFromItsClassArchive() throws Exception {
    assertThat(shell("JAVA_OPTS=-Xlog:class+load \"$MOM\" eval 1").out())
        .contains("dev.mom.syntax.Parser source: shared objects file");
  }

  @Test
  void loadsTheVectorApiQuietly() throws Exception {
    String code =
        "simulate(quadratic(mu: 1, L: 9), polyak, noise: gaussian(variance: 1), steps: 9, paths:"
            + " 999).diverged";
    Outcome outcome =
        shell("JAVA_OPTS='-Dmom.vector=true -Xlog:class+load' \"$MOM\" eval '" + code + "'");
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out().contains("jdk.incubator.vector.DoubleVector")).isTrue();
  }

  @Test
  void aClosedPipeEndsItQuietly() throws Exception {
    assertThat(shell("\"$MOM\" eval 'while true { print 1 }' | head -n 1")).isEqualTo(good("1\n"));
  }

  /** A limit on the size of files makes a write fail as a full disk does. */
  @Test
  void aFailedSaveKeepsTheEarlierFile() throws Exception {
    String commands =
        """
        mkdir out && "$MOM" eval 'save([7], "out/a.csv")'
        (ulimit -f 8 && "$MOM" eval 'save(linspace(0, 1, 1e4), "out/a.csv")')
        echo $? && ls -A out && cat out/a.csv
        """;
    Outcome outcome = shell(commands);
    assertThat(outcome.out()).isEqualTo("1\na.csv\nvalue\n7\n");
    assertThat(outcome.err()).startsWith("error: cannot save `out/a.csv`");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "len([fill(1e5 + i, 1) for i in range(1000)])",
        "var chain = none; while true { chain = {next: chain} }"
      })
  void aFullHeapIsAPlainError(String code) throws Exception {
    Outcome outcome = shell("JAVA_OPTS=-Xmx32m \"$MOM\" eval '" + code + "'");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).startsWith("error: ").contains("memory").doesNotContain("java.");
  }

  /** Each step of gd(1) on this bowl lands at -w, so the mean gap is 1 / 2. */
  @Test
  void aMillionPathsFitInASmallHeap() throws Exception {
    String commands =
        """
        JAVA_OPTS=-Xmx128m "$MOM" eval '
          let s = simulate(quadratic(mu: 1, L: 1), gd(1), steps: 1000, paths: 1e6)
          print abs(s.mean_gap - 0.5) < 4 * s.stderr and s.stderr < 2e-5'
        """;
    assertThat(shell(commands)).isEqualTo(good("true\n"));
  }

  /** SIGTERM takes Ctrl-C's path, and a build in the background does not ignore it. */
  @Test
  void aSignalStopsAnEndlessLoop() throws Exception {
    Process process = start("exec \"$MOM\" eval 'print 1; while true { }'");
    assertThat(process.getInputStream().read()).isEqualTo('1');
    process.toHandle().destroy();
    assertThat(finish(process)).isEqualTo(new Outcome(143, "\n", ""));
  }

  /** In a checkout of empty folders, with stand-ins for Maven and Java. */
  @Test
  void buildsOnceForEachChange() throws Exception {
    Path checkout = folder.resolve("check out");
    for (String module :
        List.of("grammar", "stdlib", "runtime/engine", "runtime/report", "runtime/cli")) {
      Files.createDirectories(checkout.resolve(module + "/src/main"));
      Files.createFile(checkout.resolve(module + "/pom.xml"));
    }
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createDirectories(checkout.resolve("stdlib/src/vector"));
    Path source = Files.createFile(checkout.resolve("stdlib/src/vector/A.java"));
    String setUp =
        """
        mkdir bin; cp "$MOM" 'check out'
        printf '#!/bin/sh\\necho "$*" >> ../builds; sleep 1; touch runtime/cli/target/mom.jar' > bin/mvn
        printf '#!/bin/sh\\necho ran' > bin/java
        chmod +x bin/*
        """;
    String mom = "PATH=\"$PWD/bin:$PATH\" JAVA_HOME=\"$PWD\" 'check out/mom'";
    Path builds = folder.resolve("builds");

    Outcome twoAtOnce = shell(setUp + mom + " & " + mom + "; wait");
    assertThat(twoAtOnce.out()).isEqualTo("ran\nran\n");
    assertThat(twoAtOnce.err()).containsOnlyOnce("mom: building");
    assertThat(shell(mom)).isEqualTo(good("ran\n"));
    assertThat(Files.readAllLines(builds)).singleElement().asString().contains("-pl runtime/cli");

    Files.delete(source);
    assertThat(shell(mom).err()).contains("mom: building");

    // A build that was killed leaves its lock, and a jar that cannot be trusted.
    String deadOwner = "ln -s \"$(sh -c 'echo $$')\" 'check out/runtime/cli/target/build.lock'; ";
    assertThat(shell(deadOwner + mom).err()).contains("mom: building");
    assertThat(Files.readAllLines(builds)).hasSize(3);
  }

  /** AWT's own text and windows would both fail here. */
  @Test
  void drawsAPngWithNoFontsAndADisplayThatIsGone() throws Exception {
    String commands =
        """
        echo '<fontconfig/>' > fonts.conf
        "$MOM" eval 'save(plot([1, 2], title: "μ"), "usual.png")'
        FONTCONFIG_FILE=$PWD/fonts.conf DISPLAY=$PWD/gone:0 JAVA_OPTS=-Duser.home=$PWD \\
          "$MOM" eval 'save(plot([1, 2], title: "μ"), "bare.png")'
        cmp usual.png bare.png
        """;
    assertThat(shell(commands)).isEqualTo(good(""));
  }
}
