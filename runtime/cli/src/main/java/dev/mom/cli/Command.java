package dev.mom.cli;

import dev.mom.cli.console.Console;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** A subcommand. {@link Main} creates them all at each start, so a constructor must do no work. */
interface Command {
  String name();

  /** What follows the options in the usage line, such as "FILE". */
  String operands();

  /** One sentence for the help. */
  String summary();

  List<Option> options();

  /** Whether an argument that looks like an option is an operand. */
  default boolean isOperand(String argument) {
    return false;
  }

  /** Does the work. A failure is thrown. */
  void run(CommandLine line, Console console);
}
