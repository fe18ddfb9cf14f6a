package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.Script;
import dev.mom.cli.console.Console;
import dev.mom.setting.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom run}. */
final class RunCommand implements Command {
  private static final Option REPORT =
      Arguments.valued(
          "report", "OUT.html", "Also write the script, its output and its figures as a page.");

  @Override
  public String name() {
    return "run";
  }

  @Override
  public String operands() {
    return "FILE";
  }

  @Override
  public String summary() {
    return "Run a .mom, .js or .py script. The file - is standard input.";
  }

  @Override
  public List<Option> options() {
    List<Option> options = new ArrayList<>(ScriptRunner.OPTIONS);
    options.add(REPORT);
    return options;
  }

  @Override
  public void run(CommandLine line, Console console) {
    String file = Arguments.operand(this, line);
    if (line.hasOption(REPORT)) {
      ReportRun.run(file, line.getOptionValue(REPORT), line, console);
      return;
    }
    if (GuestScript.runs(file)) {
      GuestScript.run(existing(file), line, console);
      return;
    }
    try (ScriptRunner runner = new ScriptRunner(line, console)) {
      runner.run(compile(file, runner.mom, console));
    }
  }

  static Script compile(String file, Mom mom, Console console) {
    if (file.equals("-")) {
      return mom.compile(console.in, "<stdin>");
    }
    return mom.compile(existing(file));
  }

  static Path existing(String file) {
    Path path = Path.of(file);
    if (Files.notExists(path) || Files.isDirectory(path)) {
      throw new UsageException(
          "there is no file `" + file + "`", "to run code that is not in a file, use `mom eval`");
    }
    return path;
  }
}
