package dev.mom;

import dev.mom.engine.compiler.Executable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One use of a script, which can have its own output and progress, and be cancelled alone. */
public final class Execution {
  private final Host host;
  private final Executable executable;
  private final Map<String, ?> names;
  private @Nullable BiConsumer<String, Object> definitions;

  Execution(Host host, Executable executable, Map<String, ?> names) {
    this.names = names;
    this.host = host;
    this.executable = executable;
  }

  /** Receives each printed value, on the thread that calls {@link #run}. */
  public Execution onPrint(Consumer<Value> receiver) {
    host.printer = receiver;
    return this;
  }

  public Execution onProgress(Progress receiver) {
    host.progress = receiver;
    return this;
  }

  /** Receives each top-level definition except params, once a run has succeeded. */
  public Execution onDefinition(BiConsumer<String, Value> receiver) {
    definitions = (name, content) -> receiver.accept(name, new Value(content, host));
    return this;
  }

  /** How many threads this run may use. */
  public Execution threads(int count) {
    host.limits = host.limits.withThreads(count);
    return this;
  }

  /** Runs the script as {@link Script#run(Map)} does. */
  public Value run(Map<String, ?> params) {
    return host.value(
        run -> {
          host.mom.requireOpen();
          Map<String, Object> given = new HashMap<>();
          params.forEach((name, java) -> given.put(name, host.values.toMom(name, java, run)));
          for (Executable.Param param : executable.params()) {
            if (names.containsKey(param.name())) {
              given.computeIfAbsent(
                  param.name(), name -> host.values.toMom(name, names.get(name), run));
            }
          }
          return executable.run(given, definitions, run);
        });
  }

  /** Stops the run for good, from any thread, even if it has not yet begun. */
  public void cancel() {
    host.cancelled = true;
  }
}
