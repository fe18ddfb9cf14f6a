package dev.mom.cli;

import dev.mom.cli.console.Console;
import dev.mom.tools.Draft;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom check}. */
final class CheckCommand implements Command {
  @Override
  public String name() {
    return "check";
  }

  @Override
  public String operands() {
    return Scripts.OPERANDS;
  }

  @Override
  public String summary() {
    return "Report the faults in scripts or folders, and run nothing.";
  }

  @Override
  public List<Option> options() {
    return List.of();
  }

  @Override
  public void run(CommandLine line, Console console) {
    // A file that several scripts import has its faults reported once.
    Set<String> reported = new HashSet<>();
    Scripts.visit(
        line.getArgList(),
        console,
        draft -> {
          List<Draft.Finding> findings = draft.check();
          for (Draft.Finding finding : findings) {
            String text = finding.diagnostic().toString();
            if (reported.add(text)) {
              console.report(text + "\n");
            }
          }
          return findings.isEmpty();
        });
  }
}
