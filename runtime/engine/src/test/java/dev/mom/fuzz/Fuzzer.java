package dev.mom.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What Jazzer calls when {@code .ci/fuzz} runs it. */
public final class Fuzzer {
  private static Target target;
  private static Path scratch;

  private Fuzzer() {}

  /** Takes a target's name and its corpus folder, to which it adds the seeds. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    target = Target.valueOf(arguments[0].toUpperCase(Locale.ROOT));
    Path corpus = Path.of(arguments[1]);
    scratch = corpus.resolveSibling(arguments[0] + ".input");
    List<String> seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(corpus.resolve("seed-" + i), seeds.get(i));
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    target.accepts(input, scratch);
  }
}
