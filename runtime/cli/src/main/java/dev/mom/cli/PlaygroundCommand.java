package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.Script;
import dev.mom.Value;
import dev.mom.cli.console.Console;
import dev.mom.report.playground.Playground;
import dev.mom.report.playground.ScriptChoices;
import dev.mom.setting.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom playground}. */
final class PlaygroundCommand implements Command {
  /** The same port each time keeps saved links working. */
  private static final int USUAL_PORT = 8642;

  private static final int LARGEST_PORT = 65_535;
  private static final long MILLISECONDS_BETWEEN_CTRL_C_CHECKS = 100;

  private static final Option PORT =
      Arguments.valued(
          "port",
          "N",
          "Listen here, or with 0 anywhere. The default is " + USUAL_PORT + ", if it is free.");

  @Override
  public String name() {
    return "playground";
  }

  @Override
  public String operands() {
    return "[FILE]";
  }

  @Override
  public String summary() {
    return "Explore tunings in a browser, with a script's own if one is given.";
  }

  @Override
  public List<Option> options() {
    return List.of(PORT, ScriptRunner.SET);
  }

  @Override
  public void run(CommandLine line, Console console) {
    int port = port(line.getOptionValue(PORT, Integer.toString(USUAL_PORT)));
    boolean bare = line.getArgList().isEmpty() && !line.hasOption(ScriptRunner.SET);
    ScriptChoices offers = bare ? new ScriptChoices() : offers(line, console);
    offers.leftOut().forEach(note -> console.report("note: " + note));
    try (Playground playground = listen(port, !line.hasOption(PORT), offers)) {
      console.print("The playground is at " + playground.address() + " (Ctrl-C stops it)");
      while (!console.interrupted) {
        Thread.sleep(MILLISECONDS_BETWEEN_CTRL_C_CHECKS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static int port(String text) {
    if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > LARGEST_PORT) {
      throw new UsageException(
          "--port cannot be `" + text + "`", "give a whole number from 0 to " + LARGEST_PORT);
    }
    return Integer.parseInt(text);
  }

  private ScriptChoices offers(CommandLine line, Console console) {
    Path file = RunCommand.existing(Arguments.operand(this, line));
    try (ScriptRunner runner = new ScriptRunner(line, console)) {
      Mom mom = runner.mom;
      Script script = mom.compile(file);
      Map<String, Value> definitions = new LinkedHashMap<>();
      runner.run(script, script.execution().onPrint(value -> {}).onDefinition(definitions::put));
      return new ScriptChoices(mom, file, definitions);
    }
  }

  private static Playground listen(int port, boolean orAnother, ScriptChoices offers) {
    try {
      return new Playground(port, offers);
    } catch (IOException e) {
      if (orAnother) {
        return listen(0, false, offers);
      }
      throw new UsageException(
          "cannot listen on port " + port + ": " + e.getMessage(),
          "give another, or `--port 0` for any that is free");
    }
  }
}
