package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What the tools make of the project's own files. */
class UpToDateTest {
  @Test
  void theLibrarysReferenceIsCurrent() throws IOException {
    assertThat(Files.readString(Path.of("../../docs/library.md")))
        .withFailMessage("docs/library.md is stale: run `./mom doc --markdown > docs/library.md`")
        .isEqualTo(Outcome.of("doc", "--markdown").out());
  }

  @Test
  void theLibraryAndTheSamplesAreFormatted() {
    assertThat(Outcome.of("fmt", "--check", "../../samples", "../../stdlib/src"))
        .as("run `./mom fmt samples stdlib/src`")
        .isEqualTo(good(""));
  }

  @Test
  void theSamplesPassTheCheck() {
    assertThat(Outcome.of("check", "../../samples")).isEqualTo(good(""));
  }
}
