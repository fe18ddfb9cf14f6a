package dev.mom.cli;

import dev.mom.cli.console.Console;
import dev.mom.cli.console.FaultsReported;
import dev.mom.cli.lsp.Server;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom lsp}. */
final class LspCommand implements Command {
  @Override
  public String name() {
    return "lsp";
  }

  @Override
  public String operands() {
    return "";
  }

  @Override
  public String summary() {
    return "Serve an editor by the Language Server Protocol.";
  }

  @Override
  public List<Option> options() {
    return List.of(Arguments.flag("stdio", "Use standard input and output, as it always does."));
  }

  @Override
  public void run(CommandLine line, Console console) {
    Arguments.requireNoOperand(this, line);
    // LSP4J logs each malformed message, by default with a stack trace.
    System.setProperty("java.util.logging.SimpleFormatter.format", "error: %5$s%n");
    if (!Server.serve(console.in, console.out, Help.version())) {
      throw new FaultsReported();
    }
  }
}
