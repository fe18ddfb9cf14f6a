package dev.mom.polyglot;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;

/**
 * Runs the user's own JavaScript or Python file, with full access and on the process's streams. The
 * command finds it as a service, and so is built without GraalVM.
 */
public final class GuestRunner implements ToolProvider {
  private static final int MAX_FRAMES = 12;

  @Override
  public String name() {
    return "mom-guest";
  }

  /** Takes the file, the number of threads and whether to print JSON. Gives the exit status. */
  @Override
  public int run(PrintWriter out, PrintWriter err, String... arguments) {
    Path file = Path.of(arguments[0]).toAbsolutePath();
    boolean python = arguments[0].endsWith(".py");
    Context.Builder builder =
        Context.newBuilder()
            .allowAllAccess(true)
            .currentWorkingDirectory(file.getParent())
            .option("engine.WarnInterpreterOnly", "false")
            .option("mom.TimeLimit", "Infinity")
            .option("mom.MemoryLimit", "Infinity")
            .option("mom.Threads", arguments[1])
            .option("mom.Json", arguments[2]);
    if (python) {
      // The Python package makes an engine of its own.
      builder.environment("MOM_THREADS", arguments[1]).environment("MOM_JSON", arguments[2]);
      setUpPython(builder, file);
    } else {
      builder.option("js.unhandled-rejections", "throw");
    }
    try (Context context = builder.build()) {
      try {
        context.eval(python ? pythonLauncher() : javaScript(context, file));
        return 0;
      } catch (PolyglotException e) {
        return status(e, err);
      }
    } catch (PolyglotException e) {
      return status(e, err);
    } catch (IOException e) {
      err.println("error: cannot read " + arguments[0] + ": " + e.getMessage());
      return 1;
    }
  }

  private static Source javaScript(Context context, Path file) throws IOException {
    context.getBindings("js").putMember("mom", context.getBindings(MomLanguage.ID));
    return Source.newBuilder("js", file.toFile()).build();
  }

  /** As GraalPy's own launcher does it, so that tracebacks and exit statuses are Python's. */
  private static void setUpPython(Context.Builder builder, Path file) {
    builder
        .arguments("python", new String[] {file.toString()})
        .option("python.PythonPath", System.getProperty("mom.python", ""))
        .option("python.InputFilePath", file.toString())
        .option("python.ForceImportSite", "true")
        .option("python.DontWriteBytecodeFlag", "false")
        .option("python.AlwaysRunExcepthook", "true");
  }

  private static Source pythonLauncher() {
    return Source.newBuilder("python", "__graalpython__.run_path()", "<launcher>")
        .internal(true)
        .buildLiteral();
  }

  private static int status(PolyglotException failure, PrintWriter err) {
    if (failure.isExit()) {
      return failure.getExitStatus();
    }
    err.println("error: " + String.valueOf(failure.getMessage()).stripTrailing());
    int shown = 0;
    for (PolyglotException.StackFrame frame : failure.getPolyglotStackTrace()) {
      SourceSection at = frame.getSourceLocation();
      if (at != null && !failure.isSyntaxError() && shown++ < MAX_FRAMES) {
        err.println(
            "  at "
                + at.getSource().getName()
                + ":"
                + at.getStartLine()
                + ":"
                + at.getStartColumn());
      }
    }
    return 1;
  }
}
