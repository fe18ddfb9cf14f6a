package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.cli.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code mom run --report}, and the ways that {@code mom playground} fails to start. */
class OutputCommandsTest {
  @TempDir Path folder;

  private String script(String code) throws IOException {
    return Files.writeString(folder.resolve("study.mom"), code).toString();
  }

  @Test
  void aReportHoldsTheScriptItsTablesAndItsFigures() throws IOException {
    Path page = folder.resolve("out.html");
    String script = script("param n = 1\nprint [{k: 6 * n}]\nplot([1, 2], title: \"rising\")");
    Outcome outcome =
        Outcome.of("run", script, "--json", "--set", "n=7", "--report", page.toString());
    assertThat(outcome).isEqualTo(Outcome.of("run", script, "--json", "--set", "n=7"));
    assertThat(Files.readString(page))
        .containsSubsequence(
            "<h1>study.mom", "n=7", "<td>42</td>", ">rising</text>", "param n = 1");
  }

  @Test
  void aFailedRunKeepsTheOlderReport() throws IOException {
    Path page = Files.writeString(folder.resolve("out.html"), "older");
    assertThat(Outcome.of("run", script("assert false"), "--report", page.toString()).status())
        .isEqualTo(1);
    assertThat(page).hasContent("older");
  }

  /** A second name for the older file shows whether it was written into. */
  @Test
  void aReportTakesTheOlderOnesPlaceInOneMove() throws IOException {
    Path page = Files.writeString(folder.resolve("out.html"), "older");
    Path twin = Files.createLink(folder.resolve("twin.html"), page);
    Outcome.of("run", script("print 6 * 7"), "--report", page.toString());
    assertThat(page).content().contains("42");
    assertThat(twin).hasContent("older");
  }

  @Test
  void aBadNameForTheReportIsRefusedBeforeTheRun() throws IOException {
    String script = script("print 1");
    for (String name : new String[] {script, folder.resolve("absent/out.html").toString()}) {
      Outcome outcome = Outcome.of("run", script, "--report", name);
      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.out()).isEmpty();
    }
  }

  @Test
  @Timeout(60)
  void aPlaygroundWhoseScriptFailsAtOnceShowsTheErrorAndWaitsForASave() throws Exception {
    List<String> arguments =
        List.of("playground", script("let a = 1\nassert a > 2"), "--port", "0");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Console console =
        new Console(InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), false);
    Thread command = new Thread(() -> Main.run(arguments, console));
    command.start();
    try {
      while (command.isAlive() && !out.toString(UTF_8).contains("Ctrl-C")) {
        Thread.sleep(20);
      }
      URI setup = URI.create(out.toString(UTF_8).replaceAll("(?s).*(http\\S+).*", "$1api/setup"));
      assertThat(fetched(setup)).contains("study.mom:2");
      script("problem mended = quadratic(mu: 1, L: 9)");
      while (!fetched(setup).contains("mended")) {
        Thread.sleep(20);
      }
      assertThat(fetched(setup)).doesNotContain("study.mom:2");
    } finally {
      console.interrupted = true;
      command.join();
    }
  }

  private static String fetched(URI address) throws IOException {
    try (InputStream reply = address.toURL().openStream()) {
      return new String(reply.readAllBytes(), UTF_8);
    }
  }

  @Test
  void aBusyOrImpossiblePortGetsAClearMessage() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      assertThat(Outcome.of("playground", "--port", port).err())
          .startsWith("error: cannot listen on port " + port);
    }
    assertThat(Outcome.of("playground", "--port", "70000").err()).contains("from 0 to 65535");
  }
}
