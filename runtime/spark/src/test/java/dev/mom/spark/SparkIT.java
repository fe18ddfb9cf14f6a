package dev.mom.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The built jar beside Spark's, as the launcher starts them. .ci/sweeps adds a real cluster. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SparkIT {
  private static final String STUDY = "src/test/resources/study/study.mom";

  @TempDir Path folder;

  /** Gives the exit status and all that the command wrote. */
  private String sweep(String script, String out, String... options) throws Exception {
    String jars = Files.readString(Path.of("target/spark.classpath")).strip();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("@src/main/java.options", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", "target/spark-sweep.jar" + File.pathSeparator + jars));
    command.addAll(List.of("dev.mom.cli.Main", "sweep", script, "--out=" + folder.resolve(out)));
    command.addAll(List.of(options));
    Path log = folder.resolve("log");
    ProcessBuilder java = new ProcessBuilder(command).redirectErrorStream(true);
    java.environment().remove("JAVA_TOOL_OPTIONS");
    return java.redirectOutput(log.toFile()).start().waitFor() + " " + Files.readString(log);
  }

  @Test
  void sparkWritesTheSameBytesAsThreads() throws Exception {
    String files = "--set=file=missing.csv,a.csv,more/a.csv,more";
    String seeds = "--set=seed=range(10)";
    String onThreads = sweep(STUDY, "threads.csv", files, seeds);
    assertThat(onThreads).startsWith("1 error: 20 of 40 combinations failed");
    assertThat(sweep(STUDY, "spark.csv", files, seeds, "--spark=local[2]"))
        .isEqualTo(onThreads.replace("threads.csv", "spark.csv"));
    assertThat(folder.resolve("spark.csv")).hasSameBinaryContentAs(folder.resolve("threads.csv"));
    assertThat(Files.readString(folder.resolve("spark.csv.sweep")))
        .contains("[\"file\",\"a.csv\"", "[\"file\",\"more/a.csv\"");
  }

  @Test
  void aFileIsNotSavedOnAnExecutor() throws Exception {
    Path script = Files.writeString(folder.resolve("s.mom"), "save([1], \"kept.csv\")");
    assertThat(sweep(script.toString(), "out.csv", "--spark=local"))
        .startsWith("1 error: the script saves kept.csv");
  }

  @Test
  void aWrongMasterIsAPlainErrorAndLeavesNothingBehind() throws Exception {
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }
    assertThat(sweep(STUDY, "out.csv", "--spark=spark://127.0.0.1:" + port))
        .startsWith("1 error: cannot reach the Spark master spark://127.0.0.1:" + port)
        .hasLineCount(2);
    assertThat(sweep(STUDY, "out.csv", "--spark=local[0]"))
        .startsWith("2 error: `local[0]` is not a Spark master");
    assertThat(folder.toFile().list()).containsExactly("log");
  }
}
