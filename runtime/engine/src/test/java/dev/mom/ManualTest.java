package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs all that users are shown: the library's examples, the pages' scripts and the samples. */
class ManualTest {
  /** A script in a page, and the exact output that may follow it. */
  private static final Pattern BLOCK =
      Pattern.compile(
          "^```mom\n(.*?)^```\n(?:\n*```text\n(.*?)^```$)?", Pattern.DOTALL | Pattern.MULTILINE);

  private static final String EXAMPLE_INDENT = "    ";

  private static Transcript inFreshFolder(Path scratch) throws IOException {
    return new Transcript(Files.createTempDirectory(scratch, "run"));
  }

  @TestFactory
  Stream<DynamicTest> library(@TempDir Path scratch) {
    Mom mom = Mom.builder().build();
    return mom.names().stream()
        .map(mom::get)
        .filter(value -> value.type() == Value.Type.FUNCTION)
        .map(Value::declaration)
        .map(declared -> dynamicTest(declared.name(), () -> check(declared, scratch)));
  }

  private static void check(Declaration declared, Path scratch) throws IOException {
    String name = declared.name();
    assertThat(declared.doc()).as(name + "'s doc").isNotBlank();
    String inComment =
        declared
            .doc()
            .lines()
            .filter(line -> line.startsWith(EXAMPLE_INDENT))
            .collect(Collectors.joining("\n"));
    // A reader needs a file, which a one-line example cannot bring along.
    if (declared.examples().isEmpty() && !name.startsWith("read_")) {
      assertThat(inComment).as(name + "'s example").contains("assert");
      inFreshFolder(scratch).run(mom -> mom.compile(inComment, name));
    }
    for (Declaration.Example example : declared.examples()) {
      Value value = inFreshFolder(scratch).run(mom -> mom.compile(example.code(), name));
      assertThat(value.toString()).as(example.code()).isEqualTo(example.result());
      assertThat(declared.parameters()).as(name).noneMatch(parameter -> parameter.doc().isBlank());
    }
  }

  @TestFactory
  List<DynamicTest> pages(@TempDir Path scratch) throws IOException {
    List<Path> pages = new ArrayList<>(Transcript.files(Transcript.PROJECT.resolve("docs"), ".md"));
    try (Stream<Path> top = Files.list(Transcript.PROJECT)) {
      top.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
    }
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      for (MatchResult block : BLOCK.matcher(text).results().toList()) {
        String place =
            page.getFileName()
                + " at line "
                + (text.substring(0, block.start()).lines().count() + 1);
        tests.add(dynamicTest(place, () -> check(block, place, scratch)));
      }
    }
    return tests;
  }

  private static void check(MatchResult block, String place, Path scratch) throws IOException {
    Transcript transcript = inFreshFolder(scratch);
    transcript.run(mom -> mom.compile(block.group(1), place));
    if (block.group(2) != null) {
      assertThat(transcript.printed()).as(place).isEqualTo(block.group(2));
    }
  }

  @TestFactory
  Stream<DynamicTest> samples(@TempDir Path scratch) throws IOException {
    return Transcript.files(Transcript.PROJECT.resolve("samples"), ".mom").stream()
        .map(sample -> dynamicTest(sample.getFileName().toString(), () -> check(sample, scratch)));
  }

  private static void check(Path sample, Path scratch) throws IOException {
    String code = Files.readString(sample);
    assertThat(code).as(sample + " checks its claim").contains("assert");
    Path folder = Files.createTempDirectory(scratch, "run");
    for (Path data : Transcript.files(sample.getParent(), ".csv")) {
      Files.copy(data, folder.resolve(data.getFileName()));
    }
    new Transcript(folder).run(mom -> mom.compile(code, sample.getFileName().toString()));
  }
}
