package dev.mom.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Cuts piped text into entries. A complete entry runs without waiting for more input. */
public final class PipedEntries {
  private final Repl repl;
  private final BufferedReader lines;

  /** A line that was read, and belongs to the next entry. */
  private @Nullable String ahead;

  private PipedEntries(Repl repl, InputStream in) {
    this.repl = repl;
    this.lines = new BufferedReader(new InputStreamReader(in, UTF_8));
  }

  public static void feed(Repl repl, InputStream in) {
    PipedEntries entries = new PipedEntries(repl, in);
    try {
      String entry = entries.next();
      while (entry != null && repl.run(entry)) {
        entry = entries.next();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable String next() throws IOException {
    String first = ahead != null ? ahead : lines.readLine();
    ahead = null;
    if (first == null || Repl.isCommand(first)) {
      return first;
    }
    StringBuilder entry = new StringBuilder(first);
    boolean severalLines = false;
    while (lines.ready() || repl.isUnfinished(entry.toString())) {
      String line = lines.readLine();
      // Scanning the entry again for each line of a long body would take quadratic time.
      boolean inBody = severalLines && line != null && !line.equals(line.stripLeading());
      if (line == null || !(inBody || repl.notebook.continues(entry.toString(), line))) {
        ahead = line;
        break;
      }
      entry.append('\n').append(line);
      severalLines = true;
    }
    return entry.toString();
  }
}
