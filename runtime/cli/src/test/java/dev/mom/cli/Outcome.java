package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** How a command ended, and what it wrote. */
record Outcome(int status, String out, String err) {
  /** Runs the command in this process. */
  static Outcome of(String... arguments) {
    return withInput(new byte[0], arguments);
  }

  static Outcome withInput(byte[] input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(new ByteArrayInputStream(input), out, err, false);
    int status = Main.run(List.of(arguments), console);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Outcome good(String out) {
    return new Outcome(0, out, "");
  }
}
