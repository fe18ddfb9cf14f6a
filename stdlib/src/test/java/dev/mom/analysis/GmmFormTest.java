package dev.mom.analysis;

import static dev.mom.analysis.Methods.MOVE;
import static dev.mom.analysis.Methods.P0;
import static dev.mom.analysis.Methods.P1;
import static dev.mom.analysis.Methods.V;
import static dev.mom.analysis.Methods.X;
import static dev.mom.analysis.Methods.gmm;
import static dev.mom.analysis.Methods.gmmStep;
import static dev.mom.analysis.Methods.iterate;
import static dev.mom.analysis.Methods.torch;
import static dev.mom.analysis.Methods.tuning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GmmFormTest {
  private static final Node K = Node.STEP;

  private static SettledForm linear(Tuning tuning) {
    return new SettledForm(tuning, Budget.unlimited());
  }

  private static Optional<GmmForm> form(Tuning tuning) {
    return GmmForm.of(tuning, Cases.FREE);
  }

  private static Tuning scheduled(Node alpha, Node beta) {
    return tuning(gmmStep(alpha, beta, Node.ZERO), 0.1);
  }

  private static boolean holdsFromFirstStep(Tuning tuning) {
    return form(tuning).orElseThrow().holdsFromFirstStep(tuning, Cases.FREE);
  }

  @Test
  void findsTheParametersToTheLastBit() {
    for (GmmForm form :
        List.of(
            new GmmForm(1e-9, 0.99999, 59),
            new GmmForm(0.1, 0, 0),
            new GmmForm(0.1, 0, 0.3),
            new GmmForm(3, -0.2, -1))) {
      Tuning tuning = gmm(form.alpha(), form.beta(), form.nu());
      assertThat(GmmShortcut.of(tuning, Cases.FREE)).isEqualTo(form);
      assertThat(GmmForm.of(linear(tuning))).contains(form);
      assertThat(holdsFromFirstStep(tuning)).isTrue();
    }
  }

  @Test
  void recognisesPyTorchsRules() {
    assertThat(form(torch(0.1, 0.9, 0, 0, false))).contains(new GmmForm(0.1, 0.9, 0));
    assertThat(form(torch(0.1, 0, 0, 0, false))).contains(new GmmForm(0.1, 0, 0));
    assertThat(form(torch(0.1, 0.9, 0.5, 0, false))).contains(new GmmForm(0.05, 0.9, 0));
    assertThat(form(torch(0.1, 0.9, 0, 0, true))).contains(new GmmForm(0.1, 0.9, 0.9, true));
    assertThat(form(torch(0.1, 0.9, 0, 1e-4, false))).isEmpty();
    assertThat(holdsFromFirstStep(torch(0.1, 0.9, 0, 0, false))).isTrue();
    assertThat(holdsFromFirstStep(torch(0.1, 0.9, 0, 0, true))).isTrue();
    assertThat(holdsFromFirstStep(torch(0.1, 0.9, 0.5, 0, false))).isFalse();
  }

  @Test
  void seesThroughRoundedConstants() {
    Node next = X.now().times(1.9).minus(X.past(1).times(0.9)).minus(P0.times(Node.grad(X.now())));
    GmmForm form = form(tuning(next, 0.01)).orElseThrow();
    assertThat(form.beta()).isCloseTo(0.9, within(1e-15));
    assertThat(form.alpha()).isEqualTo(0.01);
  }

  @Test
  void dropsATallyAndACopyOfTheIterate() {
    Node move = P0.times(Node.grad(X.now()));
    Update tally = new Update(V, Node.ZERO, V.now().plus(X.now().times(X.now())));
    assertThat(form(tuning(List.of(iterate(X.now().minus(move)), tally), 0.1)))
        .contains(new GmmForm(0.1, 0, 0));
    Node atCopy = P0.times(Node.grad(V.now()));
    Update copy = new Update(V, Node.start(Shape.OPEN_VECTOR), V.now().minus(atCopy));
    assertThat(form(tuning(List.of(iterate(X.now().minus(atCopy)), copy), 0.1)))
        .contains(new GmmForm(0.1, 0, 0));
  }

  @Test
  void leavesOutOtherMethods() {
    assertThat(form(Methods.threeStep(0.1, 0.5, 0.1))).isEmpty();
    assertThat(form(Methods.threeStep(0.1, 0.5, 0))).contains(new GmmForm(0.1, 0.5, 0));
    assertThat(form(Methods.extragradient(0.1))).isEmpty();
    assertThat(form(Methods.delayed(0.1, 2))).isEmpty();
  }

  @Test
  void findsWhereAWarmUpEnds() {
    Node ramp = Node.apply(Op.MIN, Node.ONE, K.plus(1).over(Node.constant(100)));
    assertThat(linear(scheduled(P0.times(ramp), Node.ZERO)).warmUp()).isEqualTo(99);
    assertThat(holdsFromFirstStep(scheduled(P0.times(ramp), Node.ZERO))).isFalse();
    Node drop = Node.apply(Op.LESS, K, Node.constant(1e6)).select(P0, Node.constant(0.01));
    assertThat(linear(scheduled(drop, Node.ZERO)).warmUp()).isEqualTo(1_000_000);
    Node capped = Node.apply(Op.MIN, Node.constant(0.75), K.over(K.plus(3)));
    assertThat(linear(scheduled(P0, capped)).warmUp()).isEqualTo(9);
  }

  @Test
  void followsAScalarSequenceUntilItRests() {
    Sequence t = new Sequence("t", Shape.NUMBER);
    Update rising = new Update(t, Node.ZERO, Node.apply(Op.MIN, t.now().plus(0.125), P1));
    Tuning tuning = tuning(List.of(iterate(gmmStep(P0, t.now(), Node.ZERO)), rising), 0.1, 0.5);
    assertThat(linear(tuning).warmUp()).isEqualTo(4);
    assertThat(form(tuning)).contains(new GmmForm(0.1, 0.5, 0));
  }

  @Test
  void refusesSchedulesThatNeverEnd() {
    assertThatThrownBy(() -> linear(scheduled(P0, K.over(K.plus(3)))))
        .hasMessageContaining("keep changing");
    assertThatThrownBy(() -> linear(scheduled(P0, Node.apply(Op.MODULO, K, Node.constant(2)))))
        .hasMessageContaining("repeats every 2 steps");
    Node decay = Node.apply(Op.POWER, Node.constant(0.5), K);
    assertThat(linear(scheduled(decay, Node.ZERO)).comesToRest()).isTrue();
  }

  @Test
  void refusesANonlinearPartOnlyWhereItIsSwitchedOn() {
    Node next = gmmStep(P0, Node.ZERO, Node.ZERO).plus(P1.times(MOVE.map(Op.SIGN)));
    assertThat(form(tuning(next, 0.1, 0))).contains(new GmmForm(0.1, 0, 0));
    assertThatThrownBy(() -> linear(tuning(next, 0.1, 0.5))).hasMessageContaining("not linear");
  }
}
