package dev.mom.engine.value;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a function can ask of the run that calls it. Only the {@link Budget} methods may be used
 * from other threads.
 */
public interface Context extends Budget {
  /** The file that a script's path names. Refuses one that the host has not granted. */
  Path fileToRead(String path);

  /** As {@link #fileToRead}, for a file that is to be made or replaced. */
  Path fileToWrite(String path);

  /**
   * What {@code make} gives, or what it gave for an equal call if the host keeps data between runs.
   *
   * @param call a built-in and its arguments
   * @param isFile whether the call reads a file
   */
  Object reuse(List<?> call, boolean isFile, Supplier<Object> make);

  /**
   * The number or vector behind a traced value that depends on a method's parameters alone. Any
   * other value comes back as it is.
   */
  Object known(Object value);

  /** The library's value of a name, whatever the script has bound it to. */
  Object library(String name);

  /** A context for calling functions later, under the budget of the work that calls them. */
  Context within(Budget budget);

  /** What a function gives for a traced argument. */
  Object trace(FunctionValue function, Node argument);

  /** Tells the host of a figure that the script has made. */
  void madeFigure(Object figure);

  /** Runs a host's code on the thread that started the run. */
  <T> T onHostThread(Supplier<T> code);
}
