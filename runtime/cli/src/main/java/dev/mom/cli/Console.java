package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** A command's standard streams, in UTF-8 whatever the locale, and its user's Ctrl-C. */
final class Console {
  /** Standard output takes no more. */
  static final class OutputFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutputFailed(IOException cause) {
      super(cause.getMessage(), cause);
    }

    /** Java gives no error number, only the system's words for it. */
    boolean isClosedPipe() {
      return String.valueOf(getMessage()).contains("pipe");
    }
  }

  final InputStream in;
  final OutputStream out;
  final PrintStream err;
  final ProgressBar progress;
  volatile boolean interrupted;

  Console(InputStream in, OutputStream out, OutputStream err, boolean errIsTerminal) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.progress = new ProgressBar(errIsTerminal ? this.err : null, System::nanoTime);
  }

  /** Writes a line at once, so that it is not held back by long work after it. */
  void print(String line) {
    progress.clear();
    try {
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new OutputFailed(e);
    }
  }

  /** Writes a line to standard error. */
  void report(String line) {
    progress.clear();
    err.print(line + "\n");
  }

  void error(@Nullable String message, @Nullable String hint) {
    report("error: " + message);
    if (hint != null) {
      hint(hint);
    }
  }

  void bug(Throwable failure) {
    StackTraceElement[] trace = failure.getStackTrace();
    error(
        "Mom itself failed: " + failure + (trace.length > 0 ? " in " + trace[0] : ""),
        "this is a bug; please report it with the script");
  }

  void hint(String hint) {
    report("   = hint: " + hint);
  }
}
