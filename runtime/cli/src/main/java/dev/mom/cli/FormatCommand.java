package dev.mom.cli;

import dev.mom.cli.console.Console;
import dev.mom.tools.Draft;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom fmt}. */
final class FormatCommand implements Command {
  private static final String CHECK = "check";

  @Override
  public String name() {
    return "fmt";
  }

  @Override
  public String operands() {
    return Scripts.OPERANDS;
  }

  @Override
  public String summary() {
    return "Give scripts or folders Mom's one layout. The file - is a filter.";
  }

  @Override
  public List<Option> options() {
    return List.of(Arguments.flag(CHECK, "Change nothing, and list the files that would change."));
  }

  @Override
  public void run(CommandLine line, Console console) {
    boolean checks = line.hasOption(CHECK);
    Scripts.visit(line.getArgList(), console, draft -> format(draft, checks, console));
  }

  private static boolean format(Draft draft, boolean checks, Console console) {
    String text = draft.formatted();
    boolean changes = !text.equals(draft.text());
    if (checks && changes) {
      console.print(draft.name() + " is not formatted");
    } else if (!checks && draft.name().equals(Scripts.STANDARD_INPUT)) {
      text.lines().forEach(console::print);
    } else if (changes) {
      draft.replaceFile(text);
    }
    return !(checks && changes);
  }
}
