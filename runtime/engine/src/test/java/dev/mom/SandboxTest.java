package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mom.MomException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SandboxTest {
  private static Reason reason(Runnable work) {
    return catchThrowableOfType(MomException.class, work::run).reason();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while true {}",
        "for i in range(1e15) {}",
        "fn wide(n) = if n == 0 { 1 } else { wide(n - 1) + wide(n - 1) }; wide(1000)",
        "let v = fill(1e6, 1); while true { sum(v) }",
        "var a = [1]; for i in range(60) { a = [a, a, 1] }; -a",
        "var a = 1; for i in range(28) { a = [{x: a, y: a}, none] }; a == a",
        "problem p { start = [1]; f(x) = sum(x^2) }; run(p, gd(0), steps: 1e9)"
      })
  void endlessWorkStopsAtTheTimeLimit(String code) {
    Mom.builder().build().compile(code);
    Mom mom = Mom.builder().timeLimit(Duration.ofMillis(200)).build();
    assertThat(reason(() -> mom.eval(code))).isEqualTo(Reason.TIME_LIMIT);
    assertThat(mom.eval("6 * 7").asLong()).isEqualTo(42);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fill(1e7, 0)",
        "[1 for i in range(1e12)]",
        "var s = \"a\"; while true { s = s + s }",
        "var kept = []; while true { kept = append(kept, {v: fill(1e5, 0), n: none}) }",
        "var chain = none; while true { chain = {next: chain} }",
        "var s = \"\"; while true { s += \"0123456789012345678901234567890123456789\" }",
        "fn size(p) = len(p.start); let all = [quadratic(eigenvalues: [1], counts: [1e5]) for i in range(200)]; for p in all { size(p) }",
        "fn down(n) = [fill(1e5, n), down(n + 1)]; down(0)",
        "fn down(n) { var v = fill(1e5, n); for i in range(20) { v += 1 }; down(n + 1) + v }; down(0)",
        "map(range(1e3), i -> {v: fill(1e5, i) + 1, n: none}.v)",
        "var f = x -> x; while true { let g = f; let v = fill(1e5, 0) + 1; f = x -> g(x) + v }",
        "var all = []; while true { all = append(all, quadratic(eigenvalues: fill(1e5, 1))) }",
        "let p = quadratic(eigenvalues: fill(100, 1)); [run(p, gd(1), steps: 1e3, keep_path: true) for i in range(1e3)]"
      })
  void liveDataStopsAtTheMemoryLimit(String code) {
    Mom mom = Mom.builder().memoryLimit(16 << 20).build();
    assertThat(reason(() -> mom.eval(code))).isEqualTo(Reason.MEMORY_LIMIT);
    assertThat(mom.eval("len(fill(1e5, 0))").asLong()).isEqualTo(100_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a == a", "save(a, \"a.json\")", "save(a, \"a.csv\")"})
  void aValueOfEndlessSharedItemsIsRefused(String use, @TempDir Path folder) {
    Mom mom = Mom.builder().folder(folder).allowWrite(folder).build();
    String shared = "var a = 1; for i in range(100) { a = [{x: a, y: a}, none] }; ";
    assertThatThrownBy(() -> mom.eval(shared + use)).hasMessageContaining("2000000000 entries");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void garbageDoesNotCount() {
    Mom mom = Mom.builder().memoryLimit(16 << 20).build();
    String code = "var v = fill(1e5, 0); for i in range(300) { v = v + 1 }; v[0]";
    assertThat(mom.eval(code).asLong()).isEqualTo(300);
  }

  /** The host's own data grows by twice the limit, on another thread, once the run has begun. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "var v = fill(1e4, 0); for i in range(1e3) { v = v + 1 }",
        "var i = 0; while i < 2e5 { let row = {i: i, name: \"row {i}\"}; i += 1 }",
        "[sum(fill(1e4, i) + 1) for i in range(1e3)]",
        "map(range(1e3), i -> {last: (fill(1e4, i) + 1)[-1]})",
        "fn split(n) = if n == 0 { (fill(1e4, 0) + 1)[0] } else { split(n - 1) + split(n - 1) }; split(10)",
        "fn work() { var v = fill(1e4, 0); for i in range(50) { v += 1 }; v }; [work() + work() for i in range(10)]",
        "let p = quadratic(eigenvalues: fill(1e3, 1)); for i in range(30) { let r = run(p, gd(1), steps: 100, keep_path: true) }",
        "let p = quadratic(eigenvalues: fill(1e4, 1)); for i in range(30) { simulate(p, gd(1), noise: gaussian(), steps: 2, paths: 16) }"
      })
  void aRunIsNotChargedForItsHostsData(String garbage) {
    int limit = 16 << 20;
    List<byte[]> cache = new ArrayList<>();
    Runnable fill = () -> cache.add(new byte[2 * limit]);
    System.gc();
    Mom mom =
        Mom.builder()
            .memoryLimit(limit)
            .threads(2)
            .onPrint(begun -> CompletableFuture.runAsync(fill).join())
            .build();
    assertThat(mom.eval("print fill(1e5, 0); " + garbage + "; 1").asLong()).isEqualTo(1);
    assertThat(cache).hasSize(1);
  }

  @Test
  void recursionStopsAtItsLimit() {
    Mom mom = Mom.builder().recursionLimit(50).build();
    Value depth = mom.eval("fn depth(n) = if n == 1 { 1 } else { 1 + depth(n - 1) }; depth");
    assertThatThrownBy(() -> depth.call(51)).hasMessageContaining("at most 50 deep");
    assertThat(depth.call(50).asLong()).isEqualTo(50);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gd(s).beta",
        "gd(s).misspelt",
        "to_torch(gd(s))",
        "method m(a) = gd(k -> a * s(k)); frontier(quadratic(mu: 1, L: 4), m)"
      })
  void anEndlessScheduleStopsAtTheTimeLimit(String code) {
    String endless = "fn s(k) { var i = 0; while i >= k - k { i += 1 }; 0.1 }\n";
    Mom mom = Mom.builder().timeLimit(Duration.ofMillis(500)).build();
    assertThat(reason(() -> mom.eval(endless + code))).isEqualTo(Reason.TIME_LIMIT);
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"read_csv(\"pipe\")", "read_libsvm(\"pipe\")", "import \"pipe\""})
  void aSilentPipeStopsAtTheTimeLimit(String code, @TempDir Path granted) throws Exception {
    assertThat(new ProcessBuilder("mkfifo", granted + "/pipe").start().waitFor()).isZero();
    Mom mom = Mom.builder().allowRead(granted).timeLimit(Duration.ofMillis(500)).build();
    assertThat(reason(() -> mom.eval(code))).isEqualTo(Reason.TIME_LIMIT);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeThatAnswersIsRead(@TempDir Path granted) throws Exception {
    assertThat(new ProcessBuilder("mkfifo", granted + "/pipe").start().waitFor()).isZero();
    new ProcessBuilder("sh", "-c", "printf 'a,b\\n1,2\\n' > pipe")
        .directory(granted.toFile())
        .start();
    Mom mom = Mom.builder().allowRead(granted).build();
    assertThat(mom.eval("read_csv(\"pipe\").b[0]").asLong()).isEqualTo(2);
  }

  @Test
  void aResultsFunctionHasLimitsOfItsOwn() {
    Mom mom = Mom.builder().timeLimit(Duration.ofMillis(200)).build();
    Value spin = mom.eval("fn spin(forever) { while forever {}; 1 }; spin");
    assertThat(reason(() -> spin.call(true))).isEqualTo(Reason.TIME_LIMIT);
    assertThat(spin.call(false).asLong()).isEqualTo(1);
  }

  @Test
  void workCanBeCancelledInThreeWays() {
    Mom mom = Mom.builder().build();
    Script script = mom.compile("print 1; while true {}");
    Execution own = script.execution();
    own.onPrint(value -> own.cancel());
    assertThat(reason(() -> own.run(Map.of()))).isEqualTo(Reason.CANCELLED);

    Execution all = script.execution().onPrint(value -> mom.cancel());
    assertThat(reason(() -> all.run(Map.of()))).isEqualTo(Reason.CANCELLED);

    Execution interrupted = script.execution().onPrint(value -> Thread.currentThread().interrupt());
    assertThat(reason(() -> interrupted.run(Map.of()))).isEqualTo(Reason.CANCELLED);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(mom.eval("1").asLong()).isEqualTo(1);
  }

  @Test
  void noFileIsOpenUntilAFolderIsGranted(@TempDir Path top) throws IOException {
    Path script = Files.writeString(top.resolve("main.mom"), "import \"other.mom\"; n");
    Files.writeString(top.resolve("other.mom"), "let n = 3");
    assertThatThrownBy(() -> Mom.builder().build().compile(script))
        .hasMessageContaining("may not read other.mom");
    Mom reader = Mom.builder().allowRead(top).build();
    assertThat(reader.compile(script).run().asLong()).isEqualTo(3);
    assertThatThrownBy(() -> reader.eval("save(1, \"one.json\")"))
        .hasMessageContaining("may not write");
  }

  @Test
  void aPathCannotLeaveTheGrantedFolder(@TempDir Path top) throws IOException {
    Path inside = Files.createDirectory(top.resolve("in"));
    Path outside = Files.createDirectory(top.resolve("inner"));
    Path table = Files.writeString(outside.resolve("t.csv"), "a\n1\n");
    Files.createSymbolicLink(inside.resolve("folder"), outside);
    Files.createSymbolicLink(inside.resolve("file.csv"), table);
    Files.createSymbolicLink(inside.resolve("dangling.csv"), outside.resolve("new.csv"));
    Mom mom = Mom.builder().allowWrite(inside).build();
    for (String path :
        new String[] {
          "../inner/t.csv",
          table.toString(),
          "folder/t.csv",
          "folder/../new.csv",
          "missing/../../inner/t.csv",
          "file.csv",
          "dangling.csv"
        }) {
      assertThatThrownBy(() -> mom.get("read_csv").call(path)).hasMessageContaining("may not read");
      assertThatThrownBy(() -> mom.get("save").call(mom.eval("[{a: 2}]"), path))
          .hasMessageContaining("may not write");
    }
    assertThat(mom.eval("save([{a: 2}], \"../in/t.csv\"); read_csv(\"t.csv\").a").asVector())
        .containsExactly(2);
    assertThat(table).hasContent("a\n1");
  }
}
