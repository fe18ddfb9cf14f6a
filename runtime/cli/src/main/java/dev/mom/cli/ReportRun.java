package dev.mom.cli;

import dev.mom.Script;
import dev.mom.cli.console.Console;
import dev.mom.report.Report;
import dev.mom.setting.UsageException;
import dev.mom.tools.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.CommandLine;

/** {@code mom run --report}. A run that fails leaves an older report as it was. */
final class ReportRun {
  private ReportRun() {}

  static void run(String file, String name, CommandLine line, Console console) {
    if (GuestScript.runs(file)) {
      throw new UsageException(
          "--report is for .mom scripts",
          "from " + file + ", `mom.save` writes a table or a figure as a page");
    }
    Path page = checked(name);
    Report report = new Report();
    try (ScriptRunner runner = new ScriptRunner(line, console, report::madeFigure)) {
      Script script = RunCommand.compile(file, runner.mom, console);
      runner.run(
          script,
          script
              .execution()
              .onPrint(
                  value -> {
                    runner.print(value);
                    report.printed(value);
                  }));
      String[] settings = line.getOptionValues(ScriptRunner.SET);
      TextFiles.replace(
          runner.mom,
          page,
          report.html(
              file.equals("-") ? "Standard input" : String.valueOf(Path.of(file).getFileName()),
              script.text(),
              settings == null ? List.of() : List.of(settings)));
    }
  }

  /** Checks the name first, as the script may run for long. */
  private static Path checked(String name) {
    if (!name.toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
      throw new UsageException("a report cannot be named `" + name + "`", "end the name in .html");
    }
    Path page = Path.of(name).toAbsolutePath();
    Path folder = page.resolveSibling(".");
    if (!Files.isDirectory(folder)
        || Files.isDirectory(page)
        || !Files.isWritable(folder)
        || (Files.exists(page) && !Files.isWritable(page))) {
      throw new UsageException(
          "cannot write the report `" + name + "`",
          "name a file in a folder that exists and can be written");
    }
    return page;
  }
}
