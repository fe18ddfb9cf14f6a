package dev.mom.tools;

import dev.mom.Internals;
import dev.mom.Mom;
import dev.mom.Value;
import dev.mom.engine.compiler.EarlierDefinitions;
import dev.mom.syntax.Source;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Scripts that run one after another, on one thread, each with the names of those before it. A name
 * may be defined again, which changes nothing that was made from its old value.
 */
public final class Notebook {
  private Mom mom;
  private final EarlierDefinitions definitions = new EarlierDefinitions();
  private int entries;

  public Notebook(Mom mom) {
    this.mom = mom;
  }

  /**
   * Runs an entry, and prints the value of each expression at its top level unless that is none. If
   * it fails, what it has defined up to there is kept.
   */
  public void run(String entry) {
    Internals.enter(mom, (compiler, run) -> compiler.runAfter(definitions, next(entry)));
  }

  /** As {@link #run(String)}, with its own receiver of printed values. */
  public void run(String entry, Consumer<Value> printer) {
    Internals.enter(mom, printer, (compiler, run) -> compiler.runAfter(definitions, next(entry)));
  }

  private Source next(String entry) {
    return new Source("<entry " + ++entries + ">", entry);
  }

  /** Runs later entries under another engine's limits. */
  public void moveTo(Mom other) {
    mom = other;
  }

  /** Gives later entries a name for whatever {@link Mom#value} takes. */
  public void define(String name, @Nullable Object value) {
    definitions.define(name, Internals.content(mom.value(value)));
  }

  /** The value of a name that has been defined. */
  public Value get(String name) {
    return Internals.value(mom, run -> definitions.value(name, run));
  }

  /** Whether an entry stops inside brackets, after an operator or after a doc comment. */
  public boolean isUnfinished(String entry) {
    return Internals.parser(mom).isUnfinished(entry);
  }

  /** Whether a next line belongs to the last statement of an entry. */
  public boolean continues(String entry, String line) {
    return Internals.parser(mom).continues(entry, line);
  }

  /** An entry that is being written. */
  public Draft draft(String entry) {
    return new Draft(mom, new Source("<entry>", entry), null, definitions);
  }
}
