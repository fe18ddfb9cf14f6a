package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each {@code scripts/input/x.mom}. It must print {@code scripts/output/x.out} and fail with
 * {@code x.err}, where a missing file stands for nothing. A file whose name starts with an
 * underscore is only there to be imported. {@code -Dscript=word} picks scripts by their path.
 */
class ScriptsTest {
  private static final Path SCRIPTS = Path.of("src/test/resources/scripts").toAbsolutePath();
  private static final Path INPUT = SCRIPTS.resolve("input");
  private static final Path OUTPUT = SCRIPTS.resolve("output");

  @TestFactory
  Stream<DynamicTest> scripts(@TempDir Path scratch) throws IOException {
    return Transcript.files(INPUT, ".mom").stream()
        .filter(file -> !file.getFileName().toString().startsWith("_"))
        .map(file -> stem(INPUT, file))
        .filter(name -> name.contains(System.getProperty("script", "")))
        .map(name -> dynamicTest(name, () -> check(name, scratch)));
  }

  @Test
  void everyExpectedOutputHasItsScript() throws IOException {
    for (String ending : List.of(".out", ".err")) {
      for (Path expected : Transcript.files(OUTPUT, ending)) {
        assertThat(INPUT.resolve(stem(OUTPUT, expected) + ".mom")).exists();
      }
    }
  }

  private static void check(String name, Path scratch) throws IOException {
    Transcript transcript = new Transcript(scratch);
    Path file = INPUT.resolve(name + ".mom");
    String errors = "";
    try {
      transcript.run(mom -> mom.compile(file));
    } catch (MomException failure) {
      String folder = file.getParent() + file.getFileSystem().getSeparator();
      errors = failure.getMessage().replace(folder, "") + "\n";
    }
    assertThat(errors).as(name).isEqualTo(expected(name + ".err"));
    assertThat(transcript.printed()).as(name).isEqualTo(expected(name + ".out"));
  }

  private static String expected(String name) throws IOException {
    Path file = OUTPUT.resolve(name);
    return Files.exists(file) ? Files.readString(file) : "";
  }

  private static String stem(Path top, Path file) {
    return top.relativize(file).toString().replaceFirst("\\.\\w+$", "");
  }
}
