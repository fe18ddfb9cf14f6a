package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher and jar, from a shell in a scratch folder, on the JDK that runs the tests. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class InShell {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  @TempDir Path folder;

  Process start(String commands) throws IOException {
    Files.writeString(folder.resolve("commands"), commands);
    ProcessBuilder shell = new ProcessBuilder("sh", "commands").directory(folder.toFile());
    shell.environment().keySet().removeAll(List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS"));
    shell.environment().put("MOM", ROOT.resolve("mom").toString());
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return shell.redirectError(folder.resolve("err").toFile()).start();
  }

  Outcome finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, Files.readString(folder.resolve("err")));
  }

  Outcome shell(String commands) throws Exception {
    return finish(start(commands));
  }
}
