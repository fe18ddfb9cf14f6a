package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
  private static final String BOWL = "problem bowl { start = [1]; f(x) = sum(x^2) }\n";

  private final Mom mom = Mom.builder().build();

  @Test
  void aScriptRunsFromManyThreadsWithItsOwnParams() {
    Script script = mom.compile("## How many.\nparam n = 1 + 1\nfn times(x) = n * x\ntimes(7)");
    assertThat(script.params()).containsExactly(new Script.Param("n", "1 + 1", "How many."));
    assertThat(script.run().asLong()).isEqualTo(14);
    assertThat(IntStream.range(0, 2000).parallel())
        .allMatch(n -> script.run(Map.of("n", n)).asLong() == 7L * n);
    assertThatThrownBy(() -> script.run(Map.of("m", 1))).hasMessageContaining("no param `m`");
  }

  @Test
  void valuesCrossBothWays() {
    assertThat(mom.value(List.of(1, 2.5f)).asVector()).containsExactly(1, 2.5);
    assertThat(mom.value(new int[][] {{1, 2}, {3, 4}}).asMatrix())
        .isDeepEqualTo(new double[][] {{1, 2}, {3, 4}});
    assertThat(mom.value(List.of(Map.of("a", 1), Map.of("a", 2))).get("a").asVector())
        .containsExactly(1, 2);
    assertThat(mom.eval("{a: [none, true, \"s\"]}").toJava())
        .isEqualTo(Map.of("a", Arrays.asList(null, true, "s")));
    assertThatThrownBy(() -> mom.value(new Object())).hasMessageContaining("java.lang.Object");
    assertThatThrownBy(() -> mom.eval("2.5").asLong()).hasMessageContaining("whole number");
    assertThatThrownBy(() -> mom.eval("none").asDouble()).hasMessageContaining("but got none");
  }

  @Test
  void aHostsArrayCannotChangeAValue() {
    double[] entries = {1, 2};
    Value value = mom.value(entries);
    entries[0] = 9;
    value.asVector()[1] = 9;
    assertThat(value.asVector()).containsExactly(1, 2);
  }

  @Test
  void faultsAreData() {
    MomException failure =
        catchThrowableOfType(
            MomException.class, () -> mom.compile("print 1\nprint sqr(4) + β", "a.mom"));
    assertThat(failure.diagnostics()).hasSize(2);
    Diagnostic first = failure.diagnostics().get(0);
    assertThat(first.message()).isEqualTo("unknown name `sqr`");
    assertThat(first.hints()).containsExactly("did you mean `sqrt`?");
    assertThat(first.place())
        .contains(new Diagnostic.Place("a.mom", 2, 7, 14, 17, "print sqr(4) + β"));
  }

  @Test
  void outputGoesToTheExecutionThatPrints() {
    List<String> printed = new ArrayList<>();
    Script script = mom.compile("print [1, 0.5]; print \"a\"");
    script.execution().onPrint(value -> printed.add(value.toJson().replace(" ", ""))).run(Map.of());
    script.run();
    assertThat(printed).containsExactly("[1,0.5]", "\"a\"");
  }

  @Test
  void aHostsFunctionTakesNamedArgumentsAndItsExceptionIsTheCause() {
    RuntimeException broken = new IllegalStateException("no value");
    Mom hosted =
        Mom.builder()
            .function("minus", List.of("a", "b"), v -> v.get(0).asDouble() - v.get(1).asDouble())
            .function(
                "broken",
                List.of(),
                v -> {
                  throw broken;
                })
            .build();
    assertThat(hosted.eval("minus(b: 1, a: 5)").asDouble()).isEqualTo(4);
    assertThatThrownBy(() -> hosted.eval("1 + broken()"))
        .hasMessageContaining("<script>:1:5")
        .hasCauseReference(broken);
  }

  @Test
  void aHostsFunctionIsASchedule() {
    DoubleUnaryOperator rate = k -> k == 0 ? 0.25 : 0.125;
    Script script = mom.compile(BOWL + "param rate = 0; run(bowl, gd(rate), steps: 2).x");
    assertThat(script.run(Map.of("rate", rate)).asVector()).containsExactly(0.375);
  }

  @Test
  void theHostIsCalledOnItsOwnThreadFromADeepRecursion() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Mom hosted =
        Mom.builder()
            .function("note", List.of(), v -> threads.add(Thread.currentThread()))
            .onPrint(value -> threads.add(Thread.currentThread()))
            .build();
    hosted.eval("fn down(n) = if n == 0 { print note() } else { down(n - 1) }; down(5000)");
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void theLibraryCanBeListedAndCalled() {
    assertThat(mom.names()).contains("sum", "nesterov", "pi").noneMatch(n -> n.startsWith("_"));
    assertThat(mom.get("gmm").declaration().head()).isEqualTo("gmm(alpha, beta = 0, nu = 0)");
    assertThat(mom.get("rhb").declaration().doc()).isNotEmpty();
    Value tuning = mom.get("rhb").callNamed(List.of(0.5), Map.of("mu", 1, "L", 4));
    assertThat(tuning.get("beta").asDouble()).isEqualTo(0.25);
    assertThatThrownBy(() -> mom.get("fill").call(2.5, 1)).hasMessageContaining("whole number");
  }

  @Test
  void aClosedEngineRunsNoScriptButItsValuesStay() {
    Script script = mom.compile("{double: x -> 2 * x}");
    Value result = script.run();
    mom.close();
    assertThatThrownBy(script::run).isInstanceOf(IllegalStateException.class);
    assertThat(result.get("double").call(4).asDouble()).isEqualTo(8);
  }

  @Test
  void aLongChainNeedsNoDeepStack() {
    assertThat(mom.eval("let one = 1; one" + " + one".repeat(8999)).asLong()).isEqualTo(9000);
  }
}
