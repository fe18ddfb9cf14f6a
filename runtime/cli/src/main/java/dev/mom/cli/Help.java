package dev.mom.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.commons.cli.Option;

/** The texts of {@code --help} and {@code --version}. */
final class Help {
  static final String SEE_HELP = "see `mom --help`";

  private static final int LABEL_WIDTH = 20;

  private Help() {}

  static String overview(List<Command> commands) {
    List<String> lines = new ArrayList<>();
    lines.add("Mom analyses, runs and simulates momentum optimization methods.");
    lines.add("\nUsage: mom COMMAND [OPTIONS]\n\nCommands:");
    for (Command command : commands) {
      lines.add(entry(command.name() + " " + command.operands(), command.summary()));
    }
    lines.add("\nOptions:");
    lines.add(entry("--help", "Show this help. After a command, show its options."));
    lines.add(entry("--version", "Show Mom's version."));
    return String.join("\n", lines);
  }

  static String of(Command command) {
    List<String> lines = new ArrayList<>();
    lines.add(command.summary());
    lines.add("\nUsage: mom " + command.name() + " [OPTIONS] " + command.operands());
    lines.add("\nOptions:");
    for (Option option : command.options()) {
      String value = option.hasArg() ? " " + option.getArgName() : "";
      lines.add(entry("--" + option.getLongOpt() + value, option.getDescription()));
    }
    lines.add(entry("--help", Arguments.HELP.getDescription()));
    return String.join("\n", lines);
  }

  private static String entry(String label, String text) {
    return "  " + label + " ".repeat(Math.max(2, LABEL_WIDTH - label.length())) + text;
  }

  static String version() {
    Properties build = new Properties();
    try (InputStream in = Help.class.getResourceAsStream("build.properties")) {
      build.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return build.getProperty("version");
  }
}
