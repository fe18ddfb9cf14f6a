package dev.mom.tools;

import dev.mom.Internals;
import dev.mom.Mom;
import dev.mom.engine.output.Save;
import java.nio.file.Path;

/** Writes a tool's own output as {@code save} writes a script's. */
public final class TextFiles {
  private TextFiles() {}

  /** Writes the file whole, or throws a {@code MomException} and leaves it as it was. */
  public static void replace(Mom mom, Path file, String text) {
    Internals.enter(
        mom,
        (compiler, run) -> {
          Save.verbatim(file, text);
          return file;
        });
  }
}
