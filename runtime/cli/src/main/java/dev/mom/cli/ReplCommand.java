package dev.mom.cli;

import dev.mom.cli.console.Console;
import dev.mom.cli.repl.PipedEntries;
import dev.mom.cli.repl.Prompt;
import dev.mom.cli.repl.Repl;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom repl}. */
final class ReplCommand implements Command {
  @Override
  public String name() {
    return "repl";
  }

  @Override
  public String operands() {
    return "";
  }

  @Override
  public String summary() {
    return "Run statements as they are typed, and show their values.";
  }

  @Override
  public List<Option> options() {
    return List.of(ScriptRunner.JSON, ScriptRunner.THREADS);
  }

  @Override
  public void run(CommandLine line, Console console) {
    Arguments.requireNoOperand(this, line);
    try (ScriptRunner runner = new ScriptRunner(line, console)) {
      Repl repl = new Repl(runner.mom, console);
      // The launcher says whether this is a terminal, as System.console() varies between JDKs.
      if (Boolean.getBoolean("mom.interactive")) {
        Prompt.loop(repl, console, Help.version());
      } else {
        PipedEntries.feed(repl, console.in);
      }
    }
  }
}
