package dev.mom.polyglot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.DoubleUnaryOperator;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.io.FileSystem;
import org.graalvm.polyglot.io.IOAccess;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The language as a Java host sees it. */
@Timeout(60)
class LanguageTest {
  @TempDir Path folder;

  private static PolyglotException failure(Context context, String code) {
    return catchThrowableOfType(PolyglotException.class, () -> context.eval("mom", code));
  }

  @Test
  void valuesHaveMembersAndElements() {
    try (Context context = Context.create("mom")) {
      Value record = context.eval("mom", "{t: [{a: 1}, {a: 2.5}], m: [[1, 2]], s: \"é\", n: none}");
      assertThat(record.getMemberKeys()).containsExactly("t", "m", "s", "n");
      assertThat(record.getMember("t").getMember("a").as(double[].class)).containsExactly(1, 2.5);
      assertThat(record.getMember("t").getArrayElement(0).getMember("a").asInt()).isEqualTo(1);
      assertThat(record.getMember("m").as(int[][].class)).isDeepEqualTo(new int[][] {{1, 2}});
      assertThat(record.getMember("s").asString()).isEqualTo("é");
      assertThat(record.getMember("n").isNull()).isTrue();
      assertThat(record.getMember("m")).hasToString(context.eval("mom", "[[1, 2]]").toString());
      assertThat(record.hasMember("absent")).isFalse();
    }
  }

  public interface Shape {
    double size();

    List<Double> sides();

    double twice(double x);
  }

  @Test
  void aJavaInterfaceReadsFieldsAndCallsFunctions() {
    try (Context context = Context.newBuilder("mom").allowHostAccess(HostAccess.ALL).build()) {
      Value record = context.eval("mom", "{size: 3, sides: [1, 2], twice: x -> 2 * x}");
      Shape shape = record.as(Shape.class);
      assertThat(shape.size()).isEqualTo(3);
      assertThat(shape.sides()).containsExactly(1.0, 2.0);
      assertThat(shape.twice(4)).isEqualTo(8);
      assertThat(record.canInvokeMember("size")).isFalse();
      assertThat(record.canInvokeMember("twice")).isTrue();
    }
  }

  @Test
  void bindingsSetParamsAndKeepDefinitions() {
    try (Context context = Context.newBuilder("mom").allowHostAccess(HostAccess.ALL).build()) {
      Value bindings = context.getBindings("mom");
      bindings.putMember("n", 6);
      bindings.putMember("v", new double[] {1, 2});
      bindings.putMember("w", List.of(3, 4));
      bindings.putMember("twice", (ProxyExecutable) arguments -> 2 * arguments[0].asDouble());
      context.eval("mom", "param n = 1; fn total(x) = twice(n) + dot(v, w) + x");
      assertThat(bindings.getMember("total").execute(100).asInt()).isEqualTo(123);
      assertThat(context.eval("mom", "total(0)").asInt()).isEqualTo(23);
      assertThat(bindings.removeMember("total")).isTrue();
      assertThat(failure(context, "total(0)")).hasMessageContaining("unknown name");
      assertThatThrownBy(() -> bindings.putMember("runtime", Runtime.getRuntime()))
          .hasMessageContaining("Mom cannot take");
    }
  }

  @Test
  void theHostCanGiveDataWithoutOpeningItToOtherLanguages() {
    try (Context context = Context.create("mom", "js")) {
      Value bindings = context.getBindings("mom");
      bindings.putMember("v", new double[] {1, 2});
      bindings.putMember("r", Map.of("w", List.of(3, 4), "m", new int[][] {{5, 6}}));
      assertThat(context.eval("mom", "dot(v, r.w) + r.m[0][1]").asInt()).isEqualTo(17);
      assertThat(bindings.getMember("sum").execute(List.of(1, 2)).asInt()).isEqualTo(3);
      DoubleUnaryOperator code = x -> x;
      assertThatThrownBy(() -> bindings.putMember("f", List.of(code)))
          .hasMessageContaining("Mom cannot take");

      context.getBindings("js").putMember("mom", bindings);
      context.getBindings("js").putMember("closed", new double[] {1, 2});
      assertThatThrownBy(() -> context.eval("js", "mom.sum(closed)"))
          .hasMessageContaining("allowArrayAccess");
    }
  }

  @Test
  void errorsHaveTheirKindAndPlace() {
    try (Context context = Context.create("mom")) {
      PolyglotException syntax = failure(context, "1\nprint 1 2");
      assertThat(syntax.isSyntaxError()).isTrue();
      assertThat(syntax.getSourceLocation().getStartLine()).isEqualTo(2);
      assertThat(syntax.getSourceLocation().getCharacters()).hasToString("2");

      context.eval("mom", "\n\nfn first(x) = x[0]");
      PolyglotException earlier = failure(context, "first([])");
      assertThat(earlier.isSyntaxError()).isFalse();
      assertThat(earlier.getSourceLocation().getStartLine()).isEqualTo(3);
      assertThat(failure(context, "1 +\n").isSyntaxError()).isTrue();
    }
  }

  @Test
  void parsingChecksTheSyntaxAndTellsWhetherMoreMayFollow() {
    try (Context context = Context.create("mom")) {
      PolyglotException wrong =
          catchThrowableOfType(PolyglotException.class, () -> context.parse("mom", "let = (1 +"));
      assertThat(wrong.isSyntaxError()).isTrue();
      assertThat(failure(context, "if true {").isIncompleteSource()).isTrue();
      assertThat(failure(context, "1 +").isIncompleteSource()).isTrue();
      assertThat(failure(context, "print 1 2").isIncompleteSource()).isFalse();

      Value parsed = context.parse("mom", "2 * later");
      context.getBindings("mom").putMember("later", 4);
      assertThat(parsed.execute().asInt()).isEqualTo(8);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          while true { }
          fn down(n) { if n > 0 { down(n - 1) } else { while true { } } }; down(5000)
          simulate(quadratic(eigenvalues: [1]), gd(0.1), steps: 1e12, paths: 4096)
          """)
  void theStatementLimitStopsEndlessWork(String code) {
    ResourceLimits limits = ResourceLimits.newBuilder().statementLimit(100, null).build();
    Context context = Context.newBuilder("mom").resourceLimits(limits).build();
    assertThat(context.eval("mom", "1 + 1").asInt()).isEqualTo(2);
    assertThat(failure(context, code).isResourceExhausted()).isTrue();
    context.close(true);
  }

  @Test
  void aHostsExceptionComesBack() {
    RuntimeException own = new IllegalStateException();
    ProxyExecutable failing =
        arguments -> {
          throw own;
        };
    try (Context context = Context.create("mom")) {
      context.getBindings("mom").putMember("g", failing);
      assertThat(failure(context, "run(objective(g, g, [1]), gd(1))").asHostException())
          .isSameAs(own);
    }
  }

  @Test
  void outputAndLimitsAreTheContexts() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Context context =
        Context.newBuilder("mom")
            .out(out)
            .option("mom.TimeLimit", "1")
            .option("mom.MemoryLimit", "1e7")
            .build()) {
      assertThat(failure(context, "while true { }")).hasMessageContaining("time limit");
      assertThat(failure(context, "fill(1e7, 0)")).hasMessageContaining("memory limit");
      context.eval("mom", "print \"α\"");
    }
    assertThat(out.toString(UTF_8)).isEqualTo("α\n");
  }

  @Test
  void filesFollowTheContextsRules() throws IOException {
    Files.writeString(folder.resolve("part.mom"), "let part = 5");
    Path main = Files.writeString(folder.resolve("main.mom"), "import \"part.mom\"; part");
    Source source = Source.newBuilder(Source.findLanguage(main.toFile()), main.toFile()).build();
    String save = "save([1], \"out.json\")";

    try (Context closed = Context.create("mom")) {
      assertThatThrownBy(() -> closed.eval(source)).hasMessageContaining("allowIO");
    }
    FileSystem readOnly = FileSystem.newReadOnlyFileSystem(FileSystem.newDefaultFileSystem());
    try (Context reader = withFiles(IOAccess.newBuilder().fileSystem(readOnly).build())) {
      assertThat(reader.eval(source).asInt()).isEqualTo(5);
      assertThat(failure(reader, save)).hasMessageContaining("may not write");
    }
    assertThat(folder.resolve("out.json")).doesNotExist();
    try (Context open = withFiles(IOAccess.ALL)) {
      open.eval("mom", save);
    }
    assertThat(folder.resolve("out.json")).hasContent("[1]");
  }

  private Context withFiles(IOAccess access) {
    return Context.newBuilder("mom").allowIO(access).currentWorkingDirectory(folder).build();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | begun(); while true { }
          false | begun(); while true { }
          false | fn down(n) { if n > 0 { down(n - 1) } else { begun(); while true { } } }; down(5000)
          true  | begun(); simulate(quadratic(eigenvalues: [1]), gd(0.1), steps: 1e12, paths: 4096)
          false | begun(); simulate(quadratic(eigenvalues: [1]), gd(0.1), steps: 1e12, paths: 4096)
          """)
  void endlessWorkCanBeCancelledOrInterrupted(boolean cancel, String code) throws Exception {
    CountDownLatch begun = new CountDownLatch(1);
    Context context = Context.newBuilder("mom").allowCreateThread(true).build();
    ProxyExecutable signal =
        arguments -> {
          begun.countDown();
          return 0;
        };
    context.getBindings("mom").putMember("begun", signal);
    CompletableFuture<PolyglotException> ending =
        CompletableFuture.supplyAsync(() -> failure(context, code));
    begun.await();
    Thread.sleep(200);
    if (cancel) {
      context.close(true);
      assertThat(ending.get().isCancelled()).isTrue();
    } else {
      context.interrupt(Duration.ofSeconds(30));
      assertThat(ending.get().isInterrupted()).isTrue();
      assertThat(context.eval("mom", "1 + 1").asInt()).isEqualTo(2);
      context.close();
    }
  }
}
