package dev.mom.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.cli.console.Console;
import dev.mom.tools.Topic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The REPL at a terminal: line editing, history, completion and Ctrl-C. */
public final class Prompt {
  private final Repl repl;
  private final Console console;

  private Prompt(Repl repl, Console console) {
    this.console = console;
    this.repl = repl;
  }

  public static void loop(Repl repl, Console console, String version) {
    // JLine would ask the terminal about grapheme clusters, and so lose what was typed ahead.
    TerminalBuilder builder = TerminalBuilder.builder().graphemeCluster(false);
    try (Terminal terminal = builder.system(true).ffm(false).dumb(true).encoding(UTF_8).build()) {
      terminal.handle(Terminal.Signal.INT, signal -> console.interrupted = true);
      LineReader reader = new Prompt(repl, console).reader(terminal);
      console.print("Mom " + version + ". Type :help for help, and Ctrl-D to leave.");
      for (boolean goesOn = true; goesOn; ) {
        try {
          String entry = reader.readLine("mom> ");
          goesOn = repl.run(entry);
        } catch (UserInterruptException dropped) {
          goesOn = true;
        } catch (EndOfFileException left) {
          goesOn = false;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private LineReader reader(Terminal terminal) {
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .appName("mom")
        .parser(this::parse)
        .completer((reader, line, candidates) -> complete(line, candidates))
        .variable(LineReader.HISTORY_FILE, Path.of(home, ".mom_history"))
        .variable(LineReader.SECONDARY_PROMPT_PATTERN, "...> ")
        // A shell's `!` and backslashes mean nothing here.
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
        .option(LineReader.Option.INSERT_TAB, true)
        .build();
  }

  private ParsedLine parse(String entry, int cursor, ParseContext context) {
    // Any Ctrl-C so far was meant for earlier work.
    console.interrupted = false;
    if (context == ParseContext.ACCEPT_LINE && repl.isUnfinished(entry)) {
      throw new EOFError(-1, -1, "the entry goes on");
    }
    int start =
        context == ParseContext.COMPLETE
            ? repl.notebook.draft(entry).caret(cursor).wordStart()
            : cursor;
    return new Typed(entry, cursor, entry.substring(start, cursor));
  }

  private void complete(ParsedLine line, List<Candidate> candidates) {
    boolean isCommand = Repl.isCommand(line.line());
    String entry = isCommand ? line.word() : line.line();
    int cursor = isCommand ? entry.length() : line.cursor();
    for (Topic topic : repl.notebook.draft(entry).caret(cursor).completions()) {
      boolean isLabel = topic.declaration().category().equals("parameter");
      String text = topic.name() + (isLabel ? ": " : "");
      if (text.startsWith(line.word())) {
        candidates.add(new Candidate(text, text, null, null, null, null, false));
      }
    }
  }

  /** An entry, and the start of a word just before its cursor. */
  private record Typed(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
