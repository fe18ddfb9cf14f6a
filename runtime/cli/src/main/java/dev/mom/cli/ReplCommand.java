package dev.mom.cli;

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
      // The launcher tells, as System.console() answers differently from one JDK to the next.
      if (Boolean.getBoolean("mom.interactive")) {
        Prompt.converse(repl, console);
      } else {
        PipedEntries.feed(repl, console.in);
      }
    }
  }
}
