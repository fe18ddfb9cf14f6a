package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import dev.mom.Value;
import dev.mom.cli.console.Console;
import dev.mom.report.playground.FollowedFiles;
import dev.mom.report.playground.Playground;
import dev.mom.report.playground.Preamble;
import dev.mom.report.playground.ScriptChoices;
import dev.mom.setting.ParamSetting;
import dev.mom.setting.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom playground}. */
final class PlaygroundCommand implements Command {
  /** The same port each time keeps saved links working. */
  private static final int USUAL_PORT = 8642;

  private static final int LARGEST_PORT = 65_535;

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
    FollowedFiles files = new FollowedFiles();
    ScriptChoices offers = new ScriptChoices();
    String error = "";
    try {
      offers = bare ? offers : offers(line, console, files, () -> false);
    } catch (MomException e) {
      if (console.interrupted) {
        throw e;
      }
      // The page shows the error, and a save can mend it.
      error = String.valueOf(e.getMessage());
      console.report(error);
    }
    try (Playground playground = listen(port, !line.hasOption(PORT), offers, command(line))) {
      if (!error.isEmpty()) {
        playground.showError(error);
      }
      console.print("The playground is at " + playground.address() + " (Ctrl-C stops it)");
      while (!console.interrupted) {
        boolean saved = files.changed();
        // The pause also lets an editor finish a save that it has begun.
        Thread.sleep(FollowedFiles.MILLISECONDS_BETWEEN_LOOKS);
        if (saved) {
          files = new FollowedFiles();
          runAgain(line, console, files, playground);
        }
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

  /** The command line as it can be typed again. */
  private static String command(CommandLine line) {
    List<String> words = new ArrayList<>(List.of("mom", "playground"));
    words.addAll(line.getArgList());
    for (Option option : line.getOptions()) {
      words.addAll(List.of("--" + option.getLongOpt(), option.getValue()));
    }
    words.replaceAll(
        word -> word.matches("[\\w./:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'");
    return String.join(" ", words);
  }

  /** A further save cancels the run, so that a script that never ends can be mended. */
  private void runAgain(
      CommandLine line, Console console, FollowedFiles files, Playground playground) {
    playground.showRunning();
    try {
      playground.show(offers(line, console, files, files::changed));
    } catch (MomException | UsageException e) {
      if (!files.changed() && !console.interrupted) {
        String error = (e instanceof UsageException ? "error: " : "") + e.getMessage();
        console.report(error);
        playground.showError(error);
      }
    }
  }

  private ScriptChoices offers(
      CommandLine line, Console console, FollowedFiles files, BooleanSupplier outdated) {
    String name = Arguments.operand(this, line);
    files.locate(Path.of(name), false);
    Path file = RunCommand.existing(name);
    // The script's values outlive the run, and must then be readable whatever its files do.
    AtomicBoolean running = new AtomicBoolean(true);
    BooleanSupplier cancel =
        () -> console.interrupted || (running.get() && outdated.getAsBoolean());
    try (ScriptRunner runner =
        new ScriptRunner(line, console, null, engine -> engine.files(files).cancelWhen(cancel))) {
      Mom mom = runner.mom;
      Script script = mom.compile(file);
      Map<String, Value> definitions = new LinkedHashMap<>();
      runner.run(script, script.execution().onPrint(value -> {}).onDefinition(definitions::put));
      String preamble = Preamble.of(mom, file, settings(line, script, mom), files.paths());
      ScriptChoices offers = new ScriptChoices(mom, file, preamble, definitions);
      offers.leftOut().forEach(note -> console.report("note: " + note));
      return offers;
    } finally {
      running.set(false);
    }
  }

  /** The value of each {@code --set}, as code. */
  private static Map<String, String> settings(CommandLine line, Script script, Mom mom) {
    Map<String, String> code = new LinkedHashMap<>();
    if (line.hasOption(ScriptRunner.SET)) {
      for (String option : line.getOptionValues(ScriptRunner.SET)) {
        ParamSetting setting = ParamSetting.parse(option);
        Value value = setting.value(script, mom);
        boolean string = value.type() == Value.Type.STRING;
        code.put(setting.name(), string ? Preamble.quoted(value.asString()) : setting.text());
      }
    }
    return code;
  }

  private static Playground listen(
      int port, boolean orAnother, ScriptChoices offers, String command) {
    try {
      return new Playground(port, offers, command);
    } catch (IOException e) {
      if (orAnother) {
        return listen(0, false, offers, command);
      }
      throw new UsageException(
          "cannot listen on port " + port + ": " + e.getMessage(),
          "give another, or `--port 0` for any that is free");
    }
  }
}
