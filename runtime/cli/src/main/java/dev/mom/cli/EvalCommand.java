package dev.mom.cli;

import dev.mom.Value;
import dev.mom.cli.console.Console;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom eval}. */
final class EvalCommand implements Command {
  @Override
  public String name() {
    return "eval";
  }

  @Override
  public String operands() {
    return "CODE";
  }

  @Override
  public String summary() {
    return "Run the code given, and print the value of its last expression.";
  }

  @Override
  public List<Option> options() {
    return ScriptRunner.OPTIONS;
  }

  /** Code may start with a minus sign. */
  @Override
  public boolean isOperand(String argument) {
    return argument.startsWith("-") && !argument.matches("(?s)-h|--[a-z][a-z-]*(=.*)?");
  }

  @Override
  public void run(CommandLine line, Console console) {
    String code = Arguments.operand(this, line);
    try (ScriptRunner runner = new ScriptRunner(line, console)) {
      Value last = runner.run(runner.mom.compile(code, "<eval>"));
      if (!last.isNone()) {
        runner.print(last);
      }
    }
  }
}
