package dev.mom.cli;

import dev.mom.cli.console.Console;
import dev.mom.cli.launch.Launcher;
import dev.mom.setting.UsageException;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.apache.commons.cli.CommandLine;

/** Hands a JavaScript or Python file to GraalVM, which the launcher adds only for such a file. */
final class GuestScript {
  /** The file ended with a status other than 0, and has said why. */
  static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;
    final int status;

    Failed(int status) {
      this.status = status;
    }
  }

  private GuestScript() {}

  static boolean runs(String file) {
    return Launcher.guestFor(file) != null;
  }

  static void run(Path file, CommandLine line, Console console) {
    if (line.hasOption(ScriptRunner.SET)) {
      throw new UsageException(
          "--set is for .mom scripts, and " + file + " has no params",
          "it can give params to a script with `mom.eval`");
    }
    String threads = Integer.toString(ScriptRunner.threads(line));
    String json = Boolean.toString(line.hasOption(ScriptRunner.JSON));
    ToolProvider runner =
        ToolProvider.findFirst("mom-guest")
            .orElseThrow(
                () ->
                    new UsageException(
                        "GraalVM is not on the class path",
                        "run the file with the `mom` launcher"));
    int status = runner.run(System.out, console.err, file.toString(), threads, json);
    if (status != 0) {
      throw new Failed(status);
    }
  }
}
