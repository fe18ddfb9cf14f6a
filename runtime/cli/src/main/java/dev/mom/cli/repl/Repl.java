package dev.mom.cli.repl;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.cli.console.Console;
import dev.mom.cli.console.FaultsReported;
import dev.mom.cli.manual.TerminalManual;
import dev.mom.tools.Manual;
import dev.mom.tools.Notebook;
import dev.mom.tools.Topic;
import java.util.List;
import java.util.Optional;

/** Runs entries, typed or piped. An entry that fails is reported, and the REPL goes on. */
public final class Repl {
  private static final String HELP =
      """
      Type a statement, or an expression to see its value. A name may be defined again.
      An entry goes on while a bracket is open, or after an operator.

        Tab           completes a name, an argument's name or a field
        Up, Ctrl-R    recall and search earlier entries
        Ctrl-C        stops the running statement, or drops the entry
        :doc [NAME]   lists the library, or describes a name
        :help         shows this
        :quit         leaves, as Ctrl-D does\
      """;

  final Notebook notebook;
  private final Mom mom;
  private final Console console;

  public Repl(Mom mom, Console console) {
    this.mom = mom;
    this.console = console;
    this.notebook = new Notebook(mom);
  }

  /** Whether the entry is one like {@code :help}. No statement starts with a colon. */
  static boolean isCommand(String entry) {
    return entry.stripLeading().startsWith(":");
  }

  boolean isUnfinished(String entry) {
    return !isCommand(entry) && notebook.isUnfinished(entry);
  }

  /** Runs an entry, and returns false if it asks to quit. */
  boolean run(String entry) {
    String text = entry.strip();
    try {
      if (List.of("exit", "quit", "help").contains(text) && topic(text).isEmpty()) {
        return command(text, "");
      } else if (isCommand(text)) {
        String[] words = text.substring(1).split("\\s+", 2);
        return command(words[0], words.length > 1 ? words[1] : "");
      } else if (!text.isEmpty()) {
        notebook.run(entry);
      }
    } catch (MomException e) {
      if (e.getCause() instanceof Console.OutputFailed failed) {
        throw failed;
      }
      boolean stopped = e.reason() == MomException.Reason.CANCELLED;
      console.report(stopped ? "\ninterrupted" : String.valueOf(e.getMessage()));
    } catch (FaultsReported told) {
      return true;
    } catch (Console.OutputFailed e) {
      throw e;
    } catch (RuntimeException e) {
      console.bug(e);
    } finally {
      console.progress.clear();
    }
    return true;
  }

  private boolean command(String word, String name) {
    switch (word) {
      case "quit", "exit", "q" -> {
        return false;
      }
      case "help", "h", "?" -> console.print(name.isEmpty() ? HELP : describe(name));
      case "doc" ->
          console.print(
              name.isEmpty() ? TerminalManual.contents(Manual.ofLibrary(mom)) : describe(name));
      default -> console.error("there is no command `:" + word + "`", "see `:help`");
    }
    return true;
  }

  private String describe(String name) {
    return TerminalManual.topics(
        topic(name)
            .map(List::of)
            .orElseGet(() -> TerminalManual.find(Manual.ofLibrary(mom), name, console)));
  }

  private Optional<Topic> topic(String name) {
    return notebook.draft(name).caret(name.length()).topic();
  }
}
