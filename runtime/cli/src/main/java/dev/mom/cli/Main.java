package dev.mom.cli;

import dev.mom.MomException;
import dev.mom.cli.console.Console;
import dev.mom.cli.console.FaultsReported;
import dev.mom.cli.console.Interruption;
import dev.mom.cli.launch.ClassArchive;
import dev.mom.setting.UsageException;
import dev.mom.sweep.SweepFailed;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.cli.CommandLine;

/** The {@code mom} command: picks a subcommand, and turns how it ends into an exit status. */
public final class Main {
  private static final int FAULT = 1;
  private static final int WRONG_COMMAND_LINE = 2;

  /** What a shell reports for a process that SIGINT or SIGPIPE ended. */
  private static final int INTERRUPTED = 130;

  private static final int PIPE_CLOSED = 141;

  private static final String MORE_MEMORY = "to allow more memory, set JAVA_OPTS=-Xmx32g or so";

  private static final List<Command> COMMANDS =
      List.of(
          new RunCommand(),
          new EvalCommand(),
          new SweepCommand(),
          new PlaygroundCommand(),
          new ReplCommand(),
          new CheckCommand(),
          new FormatCommand(),
          new DocCommand(),
          new LspCommand(),
          new VerifyCommand());

  private Main() {}

  public static void main(String[] arguments) {
    ClassArchive.renewForCommand();
    // Java cannot tell whether standard error is a terminal, so the launcher does.
    Console console =
        new Console(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("mom.terminal"));
    Interruption interruption = Interruption.watch(console);
    int status = run(List.of(arguments), console);
    interruption.workEnded();
    // Newer JDKs start their logging in System.exit, which a good run need not wait for.
    if (status != 0) {
      System.exit(status);
    }
  }

  static int run(List<String> arguments, Console console) {
    try {
      dispatch(arguments, console);
      return 0;
    } catch (UsageException e) {
      console.error(e.getMessage(), e.hint);
      return WRONG_COMMAND_LINE;
    } catch (InvalidPathException e) {
      console.error(
          "`" + e.getInput() + "` cannot be a file's name on this system",
          "a name with letters beyond ASCII needs a UTF-8 locale; `locale -a` lists those installed");
      return WRONG_COMMAND_LINE;
    } catch (GuestScript.Failed e) {
      return e.status;
    } catch (FaultsReported e) {
      return FAULT;
    } catch (SweepFailed e) {
      console.error(e.getMessage(), e.hint);
      return FAULT;
    } catch (CancellationException e) {
      return INTERRUPTED;
    } catch (MomException e) {
      if (e.reason() == MomException.Reason.CANCELLED) {
        return INTERRUPTED;
      }
      return e.getCause() instanceof Console.OutputFailed failed
          ? outputFailed(failed, console)
          : fault(e, console);
    } catch (Console.OutputFailed e) {
      return outputFailed(e, console);
    } catch (OutOfMemoryError e) {
      console.error("the Java heap is full", MORE_MEMORY);
      return FAULT;
    } catch (RuntimeException | StackOverflowError e) {
      console.bug(e);
      return FAULT;
    } finally {
      console.progress.clear();
    }
  }

  private static int fault(MomException e, Console console) {
    console.report(String.valueOf(e.getMessage()));
    if (e.reason() == MomException.Reason.MEMORY_LIMIT) {
      console.hint(MORE_MEMORY);
    }
    return FAULT;
  }

  private static int outputFailed(Console.OutputFailed e, Console console) {
    if (e.closedPipe) {
      return PIPE_CLOSED;
    }
    console.error("cannot write the output: " + e.getMessage(), null);
    return FAULT;
  }

  private static void dispatch(List<String> arguments, Console console) {
    if (arguments.isEmpty()) {
      throw new UsageException("no command was given", Help.SEE_HELP);
    }
    List<String> rest = arguments.subList(1, arguments.size());
    switch (arguments.get(0)) {
      case "--help", "-h", "help" ->
          console.print(rest.isEmpty() ? Help.overview(COMMANDS) : Help.of(command(rest.get(0))));
      case "--version" -> console.print("mom " + Help.version());
      default -> {
        Command command = command(arguments.get(0));
        CommandLine line = Arguments.parse(command, rest);
        if (line.hasOption(Arguments.HELP)) {
          console.print(Help.of(command));
        } else {
          command.run(line, console);
        }
      }
    }
  }

  private static Command command(String name) {
    for (Command command : COMMANDS) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    if (name.startsWith("-")) {
      throw new UsageException("expected a command before `" + name + "`", Help.SEE_HELP);
    }
    throw new UsageException(
        "there is no command `" + name + "`",
        name.endsWith(".mom") ? "to run a script, write `mom run " + name + "`" : Help.SEE_HELP);
  }
}
