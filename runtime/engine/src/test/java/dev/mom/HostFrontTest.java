package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of the API that other languages' fronts are built on. */
class HostFrontTest {
  private final Mom mom = Mom.builder().build();

  @Test
  void matricesCrossAsBuffers() {
    DoubleBuffer entries = DoubleBuffer.wrap(new double[] {1, 2, 3, 4, 5, 6});
    Value matrix = mom.matrix(2, 3, entries);
    assertThat(matrix.toJson()).isEqualTo("[[1,2,3],[4,5,6]]");
    assertThat(matrix.asBuffer()).isEqualTo(entries).matches(DoubleBuffer::isReadOnly);
  }

  @Test
  void aTableIsMadeOfColumnsOfOneLength() {
    Value table = mom.table(new TreeMap<>(Map.of("a", new int[] {1, 2}, "b", List.of("x", "y"))));
    assertThat(table.get(1).toJava()).isEqualTo(Map.of("a", 2.0, "b", "y"));
    assertThatThrownBy(() -> mom.table(Map.of("a", List.of(1), "b", List.of(1, 2))))
        .hasMessageContaining("not as long");
  }

  @Test
  void fieldsAreReadSeveralAtOnce() {
    Value record = mom.eval("{b: 2, a: \"text\"}");
    assertThat(record.asRecord().keySet()).containsExactly("b", "a");
    assertThat(record.numbers(List.of("a", "b", "c"))).containsExactly(Double.NaN, 2, Double.NaN);

    Value analysis = mom.eval("analyze(quadratic(eigenvalues: [1]), gd(0.5))");
    assertThat(analysis.numbers(List.of("rate", "efold"))).containsExactly(0.5, 2);
    assertThat(List.of(analysis.has("gain"), analysis.has("b"), record.has("b")))
        .containsExactly(true, false, true);
  }

  @Test
  void htmlKeepsTextAsTextAndIsShort() {
    Value table = mom.table(Map.of("<i>", List.of("<script>&\"")));
    assertThat(table.toHtml()).contains("<th>&lt;i&gt;</th>", "<td>&lt;script&gt;&amp;&quot;</td>");
    assertThat(mom.value("<b>").toHtml()).isEqualTo("<pre>&lt;b&gt;</pre>");
    assertThat(mom.eval("[{k: k} for k in range(5000)]").toHtml())
        .contains("<td>4999</td>")
        .doesNotContain("<td>2000</td>");
  }

  @ParameterizedTest
  @Timeout(30)
  @ValueSource(
      strings = {
        "while true { }",
        "fn down(n) { if n > 0 { down(n - 1) } else { while true { } } }; down(5000)",
        "simulate(quadratic(eigenvalues: [1]), gd(0.1), steps: 1e12, paths: 4096)"
      })
  void whatTheConditionThrowsOnTheHostsThreadStopsEveryThread(String code) {
    RuntimeException signal = new IllegalStateException();
    Thread host = Thread.currentThread();
    long due = System.nanoTime() + 400_000_000;
    Mom.Builder builder = Mom.builder().threads(3);
    builder.cancelWhen(
        () -> {
          if (Thread.currentThread().equals(host) && System.nanoTime() > due) {
            throw signal;
          }
          return false;
        });
    assertThatThrownBy(() -> builder.build().eval(code)).isSameAs(signal);
  }

  @Test
  void aSparseMatrixIsCheckedOnItsWayIn() {
    Mom engine = Mom.builder().build();
    int[] starts = {0, 0, 2};
    double[] entries = {5, 7};
    assertThat(engine.sparseMatrix(3, starts, new int[] {0, 2}, entries).asMatrix())
        .isDeepEqualTo(new double[][] {{0, 0, 0}, {5, 0, 7}});
    for (int[] columns : new int[][] {{2, 0}, {1, 1}, {0, 3}, {-1, 0}, {0}}) {
      assertThatThrownBy(() -> engine.sparseMatrix(3, starts, columns, entries))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
