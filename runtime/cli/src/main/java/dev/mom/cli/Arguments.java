package dev.mom.cli;

import dev.mom.setting.UsageException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** Reads a subcommand's arguments. */
final class Arguments {
  static final Option HELP = new Option("h", "help", false, "Show this help.");

  private Arguments() {}

  static Option flag(String name, String description) {
    return new Option(null, name, false, description);
  }

  static Option valued(String name, String valueName, String description) {
    Option option = new Option(null, name, true, description);
    option.setArgName(valueName);
    return option;
  }

  static CommandLine parse(Command command, List<String> arguments) {
    Options options = new Options().addOption(HELP);
    for (Option option : command.options()) {
      options.addOption(option);
    }
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      return parser.parse(options, withOperandsLast(command, arguments));
    } catch (UnrecognizedOptionException e) {
      throw wrong(command, "there is no option `" + e.getOption() + "`");
    } catch (MissingArgumentException e) {
      Option option = e.getOption();
      throw wrong(command, "--" + option.getLongOpt() + " needs " + option.getArgName());
    } catch (ParseException e) {
      throw wrong(command, String.valueOf(e.getMessage()));
    }
  }

  /** Moves the operands that look like options behind a {@code --}. */
  private static String[] withOperandsLast(Command command, List<String> arguments) {
    int end = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
    List<String> front = new ArrayList<>();
    List<String> back = new ArrayList<>(List.of("--"));
    for (String argument : arguments.subList(0, end)) {
      (command.isOperand(argument) ? back : front).add(argument);
    }
    front.addAll(back);
    front.addAll(arguments.subList(Math.min(end + 1, arguments.size()), arguments.size()));
    return front.toArray(new String[0]);
  }

  /** The one operand of a command that takes exactly one. */
  static String operand(Command command, CommandLine line) {
    List<String> operands = line.getArgList();
    if (operands.size() != 1) {
      String got = operands.isEmpty() ? "none" : "`" + String.join("`, `", operands) + "`";
      throw wrong(
          command,
          "mom " + command.name() + " needs one " + command.operands() + ", but got " + got);
    }
    return operands.get(0);
  }

  static void requireNoOperand(Command command, CommandLine line) {
    if (!line.getArgList().isEmpty()) {
      throw wrong(command, "mom " + command.name() + " takes no `" + line.getArgs()[0] + "`");
    }
  }

  private static UsageException wrong(Command command, String message) {
    return new UsageException(message, "see `mom " + command.name() + " --help`");
  }
}
