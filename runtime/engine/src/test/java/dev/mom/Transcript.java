package dev.mom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs scripts as the command does, and collects what they print. */
final class Transcript {
  /** The project's top folder. Maven runs a module's tests in the module's own. */
  static final Path PROJECT = Path.of("..", "..").toAbsolutePath().normalize();

  private final StringBuilder printed = new StringBuilder();
  private final Path folder;

  /** Scripts may read the project, and write to this folder only. */
  Transcript(Path folder) {
    this.folder = folder;
  }

  Value run(Function<Mom, Script> compile) {
    Mom mom =
        Mom.builder()
            .folder(folder)
            .allowWrite(folder)
            .allowRead(PROJECT)
            .onPrint(value -> printed.append(value).append('\n'))
            .build();
    return compile.apply(mom).run();
  }

  String printed() {
    return printed.toString();
  }

  /** The files below a folder whose names end in this way, in a fixed order. */
  static List<Path> files(Path top, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }
}
