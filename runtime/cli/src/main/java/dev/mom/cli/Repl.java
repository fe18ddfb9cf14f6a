package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.cli.manual.PlainText;
import dev.mom.tools.Manual;
import dev.mom.tools.Notebook;
import dev.mom.tools.Topic;
import java.util.List;
import java.util.Optional;

/** Carries out a user's entries, wherever they come from, and outlives their faults. */
final class Repl {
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

  Repl(Mom mom, Console console) {
    this.mom = mom;
    this.console = console;
    this.notebook = new Notebook(mom);
  }

  /** No statement starts with a colon. */
  static boolean isCommand(String entry) {
    return entry.stripLeading().startsWith(":");
  }

  boolean isUnfinished(String entry) {
    return !isCommand(entry) && notebook.isUnfinished(entry);
  }

  /** Says whether the user wants to go on. */
  boolean take(String entry) {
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
              name.isEmpty() ? PlainText.contents(Manual.ofLibrary(mom)) : describe(name));
      default -> console.error("there is no command `:" + word + "`", "see `:help`");
    }
    return true;
  }

  private String describe(String name) {
    return PlainText.topics(
        topic(name)
            .map(List::of)
            .orElseGet(() -> DocCommand.find(Manual.ofLibrary(mom), name, console)));
  }

  private Optional<Topic> topic(String name) {
    return notebook.draft(name).caret(name.length()).topic();
  }
}
