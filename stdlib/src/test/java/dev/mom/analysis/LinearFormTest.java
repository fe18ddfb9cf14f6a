package dev.mom.analysis;

import static dev.mom.analysis.Cases.FREE;
import static dev.mom.analysis.Methods.P0;
import static dev.mom.analysis.Methods.P1;
import static dev.mom.analysis.Methods.X;
import static dev.mom.analysis.Methods.tuning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Oracle;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import org.junit.jupiter.api.Test;

class LinearFormTest {
  private static Node descent(Node point, Node size) {
    return point.minus(size.times(Node.grad(point)));
  }

  @Test
  void proxIsAnOracleOfItsOwn() {
    Node between = Node.prox(descent(X.now(), P0), P1);
    LinearForm form = LinearForm.of(tuning(descent(between, P0), 0.25, 0.5), FREE);
    assertThat(form.oracles()).containsExactly(Oracle.GRAD, Oracle.PROX, Oracle.GRAD);
    assertThat(form.step(0, FREE).joined().rounded())
        .isDeepEqualTo(
            new double[][] {
              {1, -0.25, -0.5, -0.25}, {1, 0, 0, 0}, {1, -0.25, -0.5, 0}, {1, -0.25, -0.5, 0}
            });
    assertThat(form.withoutPenalty().step(0, FREE).joined().rounded())
        .isDeepEqualTo(new double[][] {{1, -0.25, -0.25}, {1, 0, 0}, {1, -0.25, 0}});
  }

  @Test
  void aScheduleThatNeverSettlesHasEveryStep() {
    LinearForm form = LinearForm.of(tuning(descent(X.now(), P0.over(Node.STEP.plus(1))), 1), FREE);
    assertThat(form.step(1023, FREE).b().rounded(0, 0)).isEqualTo(-1.0 / 1024);
    assertThat(form.nextChange(1023, FREE)).isEqualTo(1024);
    assertThatThrownBy(() -> form.constantFrom(FREE)).hasMessageContaining("keep changing");
  }

  @Test
  void equalStepsAreSkippedWithoutPassingAChange() {
    Node size = Node.apply(Op.LESS, Node.STEP, Node.constant(1e6)).select(P0, P1);
    LinearForm form = LinearForm.of(tuning(descent(X.now(), size), 0.1, 0.01), FREE);
    long k = 0;
    for (int jumps = 0; jumps < 20 && k < 1e6; jumps++) {
      k = form.nextChange(k, FREE);
    }
    assertThat(k).isEqualTo(1_000_000);
    assertThat(form.nextChange(k, FREE)).isEqualTo(Long.MAX_VALUE);
  }
}
