package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.cli.console.Console;
import dev.mom.setting.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom verify}. */
final class VerifyCommand implements Command {
  @Override
  public String name() {
    return "verify";
  }

  @Override
  public String operands() {
    return "FILE";
  }

  @Override
  public String summary() {
    return "Check a saved certificate exactly, and say what it proves.";
  }

  @Override
  public List<Option> options() {
    return List.of();
  }

  @Override
  public void run(CommandLine line, Console console) {
    Path file = Path.of(Arguments.operand(this, line));
    if (Files.notExists(file)) {
      throw new UsageException(
          "there is no file `" + file + "`", "make one with `save(certify(...), \"proof.json\")`");
    }
    try (Mom mom = Mom.builder().build()) {
      console.print(mom.verify(file));
    }
  }
}
