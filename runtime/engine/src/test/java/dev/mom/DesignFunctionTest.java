package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The function {@code design}, through which hosts say what the block says. */
class DesignFunctionTest {
  private static final String RAVINE = "let p = quadratic(mu: 1, L: 100); ";
  private final Mom mom = Mom.builder().build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gmm on p { minimize efold; subject to hinf_squared <= hinf_floor } | gmm, p, "efold", subject_to: [["hinf_squared", "<=", "hinf_floor"]]
          nag on p { maximize alpha; subject to 20 >= efold } | nag, p, maximize: a -> a.alpha, subject_to: [[20, ">=", a -> a.efold]]
          torch_sgd on p { minimize efold; subject to dampening == 0.5 } | torch_sgd, p, "efold", subject_to: [["dampening", "==", 0.5]]
          torch_sgd on p { minimize h2_squared; subject to efold == 20; subject to beta < 0.5 } | torch_sgd, p, "h2_squared", subject_to: [["efold", "==", 20], [a -> a.beta, "<", 0.5]]
          gd on p { minimize efold; subject to alpha < 0.01 or alpha > 1 } | gd, p, "efold", subject_to: [[a -> a.alpha < 0.01 or a.alpha > 1, "==", true]]
          gd on smooth(mu: 1, L: 4) { minimize rate; vary alpha from 0.1 to 0.3 } | gd, smooth(mu: 1, L: 4), a -> a.rate, vary: {alpha: [0.1, 0.3]}
          """)
  void aCallFindsWhatTheBlockFinds(String block, String arguments) {
    assertThat(mom.eval(RAVINE + "design(" + arguments + ")").toJson())
        .isEqualTo(mom.eval(RAVINE + "design " + block).toJson());
  }

  @Test
  void rangesInAMapWithoutOrderAreTheSameInEachProcess() {
    List<Double> range = List.of(0.0, 1.0);
    Map<String, ?> ranges = Map.of("e", range, "b", range, "d", range, "a", range, "c", range);
    assertThat(mom.value(ranges).fields()).containsExactly("a", "b", "c", "d", "e");
  }

  @Test
  void aJavaFunctionIsAGoal() {
    ToDoubleFunction<Value> noise = a -> a.get("h2_squared").asDouble();
    Value best =
        mom.get("design")
            .callNamed(
                List.of(mom.get("nag"), mom.eval(RAVINE + "p")),
                Map.of("minimize", noise, "subject_to", List.of(List.of("efold", "<=", 20))));
    String block = "design nag on p { minimize h2_squared; subject to efold <= 20 }";
    assertThat(best.toJson()).isEqualTo(mom.eval(RAVINE + block).toJson());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          subject_to: [] | exactly one of `minimize` and `maximize`
          minimize: "rate", maximize: "rate" | exactly one of
          minimize: 3 | must be a function or the name of a field
          minimize: a -> a.stable | `minimize` must be a number
          "rate", subject_to: [a -> a.efold <= 80] | cannot tell the search how far off
          "rate", subject_to: [[a -> a.efold <= 80, "<=", 1]] | `subject_to[0][0]` must be a number
          "rate", subject_to: [["efold", "==", true]] | `efold` must be true or false
          "rate", subject_to: ["efold", "<=", 80] | must be a constraint
          "rate", subject_to: [["efold", "!=", 80]] | compares by <=, >= or ==
          "rate", subject_to: [["efold", "<=", 3]] | the best `efold` within reach is 50.5
          "h2_squared" | `h2_squared` keeps improving
          """)
  void mistakesAreRefused(String arguments, String message) {
    assertThatThrownBy(() -> mom.eval(RAVINE + "design(gd, p, " + arguments + ")"))
        .hasMessageContaining(message);
  }
}
