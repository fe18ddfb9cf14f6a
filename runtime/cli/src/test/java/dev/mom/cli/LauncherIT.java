package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    assertThat(shell("\"$MOM\" eval 1; JAVA_OPTS=-Xlog:class+load \"$MOM\" eval 1").out())
        .contains("dev.mom.syntax.parser.Parser source: shared objects file");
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

  @Test
  @EnabledOnOs(OS.LINUX)
  void outputToAFullDiskIsAnError() throws Exception {
    Outcome outcome = shell("\"$MOM\" eval 1 >/dev/full");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).startsWith("error: cannot write the output");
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

  /** A checkout of empty folders, with stand-ins for Maven and Java. Gives its command. */
  private String emptyCheckout() throws Exception {
    String setUp =
        """
        mkdir bin 'check out' && cd 'check out'
        for module in grammar stdlib runtime/engine runtime/report runtime/cli runtime/polyglot \\
            runtime/python runtime/dist; do
          mkdir -p $module/src/main && touch $module/pom.xml
        done
        mkdir stdlib/src/vector && touch pom.xml stdlib/src/vector/A.java
        for script in mom runtime/rebuild runtime/dist/src/main/mom; do
          cp "${MOM%/*}/$script" $script
        done
        cd ..
        printf '#!/bin/sh\\necho "$*" >> ../builds; sleep 1; touch runtime/cli/target/mom.jar' > bin/mvn
        printf '#!/bin/sh\\necho ran' > bin/java
        chmod +x bin/*
        """;
    assertThat(shell(setUp)).isEqualTo(good(""));
    return "PATH=\"$PWD/bin:$PATH\" JAVA_HOME=\"$PWD\" 'check out/mom'";
  }

  private void standIn(String name, String commands) throws Exception {
    Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
    assertThat(Files.writeString(file, "#!/bin/sh\n" + commands).toFile().setExecutable(true))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "C POSIX de_DE.UTF-8 en_US.ISO8859-1 en_US.UTF-8 fr_FR.UTF-8, en_US.UTF-8",
    "C C.utf8 en_US.utf8, C.utf8",
    "C de_DE.iso88591 de_DE.utf8, de_DE.utf8",
    "C, C.UTF-8"
  })
  void picksAUtf8LocaleThatTheSystemHas(String installed, String picked) throws Exception {
    String mom = emptyCheckout();
    standIn("locale", "printf '%s\\n' " + installed);
    standIn("java", "echo $LC_ALL");
    assertThat(shell(mom).out()).isEqualTo(picked + "\n");
  }

  /** The locale that is listed does not exist, so Java falls back on ASCII. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void withNoUtf8LocaleANameBeyondAsciiIsAPlainError() throws Exception {
    standIn("locale", "echo xx_XX.UTF-8");
    Outcome outcome = shell("echo 1 > é.mom; PATH=\"$PWD/bin:$PATH\" \"$MOM\" run é.mom");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("needs a UTF-8 locale").doesNotContain("Exception");
  }

  /** The shim stays the same file while the JVM behind it changes, and the archive is useless. */
  @Test
  void renewsTheArchiveWhenTheJvmBehindAShimChanges() throws Exception {
    standIn("java", "exec \"$REAL/bin/java\" \"$@\"");
    String commands =
        """
        "$MOM" --version >/dev/null
        root=${MOM%/*}
        mkdir lib && cp "$root/runtime/dist/src/main/mom" bin
        for file in target/mom.jar src/main/java.options src/main/training.mom; do
          cp "$root/runtime/cli/$file" lib
        done
        export REAL="$JAVA_HOME" JAVA_HOME="$PWD" XDG_CACHE_HOME="$PWD/cache"
        shared() { JAVA_OPTS=-Xlog:class+load bin/mom eval 1 | grep -c 'syntax.parser.Parser source: shared'; }
        shared; shared
        archive=$(ls cache/mom/*.jsa)
        rm -f "$archive" && echo 'of another JVM' > "$archive"
        sed '1s/.*/11.0.1+13/' "$archive.stamp" > stamp && mv stamp "$archive.stamp"
        shared; shared
        """;
    assertThat(shell(commands)).isEqualTo(good("0\n1\n0\n1\n"));
  }

  /** Maven's stand-in ends only after the plain run has, so a run that waited would time out. */
  @Test
  void aPlainRunDoesNotWaitWhileARuntimeIsFetched() throws Exception {
    String mom = emptyCheckout();
    assertThat(shell(mom).out()).isEqualTo("ran\n");
    standIn("mvn", "echo > ../begun; cat ../ended; exit 1");
    String commands =
        """
        mkfifo begun ended
        PATH="$PWD/bin:$PATH" 'check out/runtime/rebuild' js 2>/dev/null &
        cat begun >/dev/null; %s; echo > ended; wait
        """;
    assertThat(shell(commands.formatted(mom))).isEqualTo(good("ran\n"));
  }

  @Test
  void buildsOnceForEachChange() throws Exception {
    String mom = emptyCheckout();
    Path source = folder.resolve("check out/stdlib/src/vector/A.java");
    Path builds = folder.resolve("builds");

    Outcome twoAtOnce = shell(mom + " & " + mom + "; wait");
    assertThat(twoAtOnce.out()).isEqualTo("ran\nran\n");
    assertThat(twoAtOnce.err()).containsOnlyOnce("mom: building");
    assertThat(shell(mom)).isEqualTo(good("ran\n"));
    assertThat(Files.readAllLines(builds)).singleElement().asString().contains("-pl runtime/cli");

    Files.delete(source);
    assertThat(shell(mom).err()).contains("mom: building");

    // A build that was killed leaves its lock, and a jar that cannot be trusted.
    standIn("mvn", "echo killed >> ../builds; touch runtime/cli/target/mom.jar; kill -9 $PPID");
    assertThat(shell("rm 'check out/runtime/cli/target/mom.jar'; " + mom).out()).isEmpty();
    assertThat(folder.resolve("check out/runtime/cli/target/build.lock")).isSymbolicLink();
    standIn("mvn", "echo again >> ../builds; touch runtime/cli/target/mom.jar");
    assertThat(shell(mom).err()).contains("mom: building");
    assertThat(Files.readAllLines(builds)).hasSize(4);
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
