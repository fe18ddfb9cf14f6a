package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sweeps in processes of their own, which can be killed and held to a small heap. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SweepIT {
  private final List<Process> started = new ArrayList<>();

  @TempDir Path folder;

  private Process sweep(String... settings) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx20m", "-jar", Path.of("target/mom.jar").toAbsolutePath().toString()));
    command.addAll(List.of("sweep", "s.mom", "--threads=2", "--out=out.csv"));
    Stream.of(settings).forEach(setting -> command.add("--set=" + setting));
    Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
    started.add(process);
    return process;
  }

  @AfterEach
  void endAll() {
    started.forEach(Process::destroyForcibly);
  }

  /** The second combination never ends. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rowsBeforeAndAfterASlowOneSurvive(boolean forcibly) throws Exception {
    Files.writeString(
        folder.resolve("s.mom"),
        "param n = 0; save([n], \"ran{n}.csv\"); while n == 2 { }; print {y: 10 * n}");
    Path out = folder.resolve("out.csv");
    String allButTheSlow = "n,y,error\n1,10,\n3,30,\n4,40,\n";
    Process first = sweep("n=1,2,3,4");
    while (first.isAlive() && !(Files.exists(out) && Files.readString(out).equals(allButTheSlow))) {
      Thread.sleep(20);
    }
    Process rival = sweep("n=1,2,3,4");
    assertThat(rival.getErrorStream()).asString(UTF_8).contains("another sweep is writing");
    assertThat(rival.waitFor()).isEqualTo(2);

    assertThat(forcibly ? first.toHandle().destroyForcibly() : first.toHandle().destroy()).isTrue();
    assertThat(first.waitFor()).isEqualTo(forcibly ? 137 : 143);
    assertThat(first.getErrorStream()).isEmpty();
    assertThat(out).hasContent(allButTheSlow);

    for (int n = 1; n <= 4; n++) {
      Files.delete(folder.resolve("ran" + n + ".csv"));
    }
    Process again = sweep("n=1,2,3,4");
    while (again.isAlive() && !Files.exists(folder.resolve("ran2.csv"))) {
      Thread.sleep(20);
    }
    assertThat(folder.toFile().list((parent, name) -> name.startsWith("ran")))
        .containsExactly("ran2.csv");
  }

  @Test
  void manyRowsFitASmallHeapAndOutliveAKill() throws Exception {
    Files.writeString(folder.resolve("s.mom"), "param a = 0; param b = 0; print {n: 1000 * a + b}");
    Path out = folder.resolve("out.csv");
    Process first = sweep("a=range(300)", "b=range(1000)");
    while (first.isAlive() && !(Files.exists(out) && Files.size(out) > 100_000)) {
      Thread.sleep(20);
    }
    assertThat(first.destroyForcibly().waitFor()).isEqualTo(137);
    assertThat(sweep("a=range(300)", "b=range(1000)").waitFor()).isZero();
    List<String> lines = Files.readAllLines(out);
    assertThat(lines.size()).isEqualTo(300_001);
    for (int n = 0; n < 300_000; n++) {
      assertThat(lines.get(n + 1)).isEqualTo(n / 1000 + "," + n % 1000 + "," + n + ",");
    }
  }
}
