package dev.mom.polyglot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Java and JavaScript of the manual, and checks the output that follows each block. */
class PagesTest {
  private static final String PROGRAM =
      """
      import dev.mom.*;
      import java.time.*;
      import java.util.*;
      import java.util.function.*;
      %s
      public class Example {
        public static void run(java.io.PrintStream out) throws Exception {
          %s
        }
      }
      """;

  private interface Runner {
    void run(String code, PrintStream out) throws Exception;
  }

  private static Stream<DynamicTest> blocks(String page, String language, Runner runner)
      throws IOException {
    List<MatchResult> blocks =
        Pattern.compile("(?ms)^```" + language + "\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?")
            .matcher(Files.readString(Path.of("../../docs", page)))
            .results()
            .toList();
    assertThat(blocks).isNotEmpty();
    return blocks.stream()
        .map(
            block ->
                dynamicTest(
                    page + " at offset " + block.start(),
                    () -> {
                      ByteArrayOutputStream out = new ByteArrayOutputStream();
                      runner.run(block.group(1), new PrintStream(out, true, UTF_8));
                      assertThat(out.toString(UTF_8)).isEqualTo(block.group(2));
                    }));
  }

  @TestFactory
  Stream<DynamicTest> javaScript() throws IOException {
    return blocks(
        "javascript.md",
        "js",
        (code, out) -> {
          try (Context context = JavaScriptTest.open(out)) {
            context.eval("js", code);
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> java(@TempDir Path scratch) throws IOException {
    return blocks("java.md", "java", (code, out) -> runJava(code, out, scratch));
  }

  private static void runJava(String code, PrintStream out, Path scratch) throws Exception {
    Map<Boolean, String> parts =
        code.replace("System.out", "out")
            .lines()
            .collect(
                Collectors.partitioningBy(
                    line -> line.startsWith("import "), Collectors.joining("\n")));
    Path source = scratch.resolve("Example.java");
    Files.writeString(source, PROGRAM.formatted(parts.get(true), parts.get(false)));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
      loader.loadClass("Example").getMethod("run", PrintStream.class).invoke(null, out);
    }
  }
}
