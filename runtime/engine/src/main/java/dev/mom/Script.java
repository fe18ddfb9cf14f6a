package dev.mom;

import dev.mom.engine.compiler.Executable;
import java.util.List;
import java.util.Map;

/** A compiled script. It can be run many times, and from many threads at once. */
public final class Script {
  /** A {@code param} line, with its default as it is written. */
  public record Param(String name, String defaultText, String doc) {}

  private final Mom mom;
  private final Executable executable;
  private final Map<String, ?> names;
  private final String text;

  Script(Mom mom, Executable executable, Map<String, ?> names, String text) {
    this.text = text;
    this.names = names;
    this.mom = mom;
    this.executable = executable;
  }

  /** The code that was compiled, without what it imports. */
  public String text() {
    return text;
  }

  /** The params of the script and of what it imports. */
  public List<Param> params() {
    return executable.params().stream()
        .map(param -> new Param(param.name(), param.defaultText(), param.doc()))
        .toList();
  }

  /** Runs the script, and gives the value of its last expression, or none. */
  public Value run() {
    return run(Map.of());
  }

  /** Runs the script with some params set to whatever {@link Mom#value} takes. */
  public Value run(Map<String, ?> params) {
    return execution().run(params);
  }

  /** A way to run the script with its own output and progress, and to cancel just that. */
  public Execution execution() {
    return new Execution(new Host(mom), executable, names);
  }
}
