package dev.mom.cli;

import dev.mom.Execution;
import dev.mom.Mom;
import dev.mom.Script;
import dev.mom.Value;
import dev.mom.cli.console.Console;
import dev.mom.setting.UsageException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** An engine for the user's own scripts, set up by the options that all such commands share. */
final class ScriptRunner implements AutoCloseable {
  private static final int MOST_THREADS = 4096;

  static final Option SET =
      Arguments.valued("set", "NAME=VALUE", "Give a param another value. It may be repeated.");
  static final Option JSON =
      Arguments.flag("json", "Print each value as one line of JSON, at full precision.");
  static final Option THREADS =
      Arguments.valued("threads", "N", "Use so many threads. The default is one a processor.");

  static final List<Option> OPTIONS = List.of(SET, JSON, THREADS);

  final Mom mom;
  private final Console console;
  private final boolean json;
  private final Settings settings;

  ScriptRunner(CommandLine line, Console console) {
    this(line, console, null);
  }

  ScriptRunner(CommandLine line, Console console, @Nullable Consumer<Value> onFigure) {
    this(line, console, onFigure, builder -> {});
  }

  /** As the others, where {@code adjust} has the last word on the engine's settings. */
  ScriptRunner(
      CommandLine line,
      Console console,
      @Nullable Consumer<Value> onFigure,
      Consumer<Mom.Builder> adjust) {
    this.console = console;
    this.json = line.hasOption(JSON);
    this.settings = new Settings(line.hasOption(SET) ? line.getOptionValues(SET) : new String[0]);
    Mom.Builder builder =
        Mom.builder()
            .trusted()
            .onPrint(this::print)
            .onProgress(console.progress)
            .cancelWhen(() -> console.interrupted);
    if (onFigure != null) {
      builder.onFigure(onFigure);
    }
    adjust.accept(builder);
    this.mom = builder.threads(threads(line)).build();
  }

  static int threads(CommandLine line) {
    if (!line.hasOption(THREADS)) {
      return Runtime.getRuntime().availableProcessors();
    }
    String[] counts = line.getOptionValues(THREADS);
    String text = counts[counts.length - 1];
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > MOST_THREADS) {
      throw new UsageException(
          "--threads cannot be `" + text + "`", "give a whole number from 1 to " + MOST_THREADS);
    }
    return count;
  }

  Value run(Script script) {
    return run(script, script.execution());
  }

  Value run(Script script, Execution execution) {
    return execution.run(settings.valuesFor(script, mom));
  }

  void print(Value value) {
    console.print(json ? value.toJson() : value.toString());
  }

  @Override
  public void close() {
    mom.close();
  }
}
