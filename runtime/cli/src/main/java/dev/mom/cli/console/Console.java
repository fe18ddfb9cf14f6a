package dev.mom.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** A command's standard streams, in UTF-8 whatever the locale, and its user's Ctrl-C. */
public final class Console {
  /** Writing to standard output failed. */
  public static final class OutputFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Whether the output is a pipe whose reader has gone, as {@code head} does. */
    public final boolean closedPipe;

    OutputFailed(IOException cause, boolean closedPipe) {
      super(cause.getMessage(), cause);
      this.closedPipe = closedPipe;
    }
  }

  public final InputStream in;
  public final OutputStream out;
  public final PrintStream err;
  public final ProgressBar progress;
  public volatile boolean interrupted;

  public Console(InputStream in, OutputStream out, OutputStream err, boolean errIsTerminal) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.progress = new ProgressBar(errIsTerminal ? this.err : null, System::nanoTime);
  }

  /** Writes a line at once, so that it is not held back by long work after it. */
  public void print(String line) {
    progress.clear();
    try {
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new OutputFailed(e, outputIsAPipe());
    }
  }

  /** Java gives no error number for a failed write. A pipe, unlike a file, has no position. */
  private boolean outputIsAPipe() {
    try {
      if (out instanceof FileOutputStream file) {
        file.getChannel().position();
      }
      return false;
    } catch (IOException noPosition) {
      return true;
    }
  }

  /** Writes a line to standard error. */
  public void report(String line) {
    progress.clear();
    err.print(line + "\n");
  }

  public void error(@Nullable String message, @Nullable String hint) {
    report("error: " + message);
    if (hint != null) {
      hint(hint);
    }
  }

  public void bug(Throwable failure) {
    StackTraceElement[] trace = failure.getStackTrace();
    error(
        "Mom itself failed: " + failure + (trace.length > 0 ? " in " + trace[0] : ""),
        "this is a bug; please report it with the script");
  }

  public void hint(String hint) {
    report("   = hint: " + hint);
  }
}
