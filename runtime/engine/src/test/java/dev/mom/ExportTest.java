package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** What the frameworks are given. The Python package's tests run the generated optimizers. */
class ExportTest {
  private final Mom mom = Mom.builder().build();

  @Test
  void keywordsAreRealsInJsonAndOtherNumbersAreNot() {
    assertThat(mom.eval("[to_keras(gd(1)), 2]").toJson())
        .isEqualTo("[{\"learning_rate\":1.0,\"momentum\":0.0,\"nesterov\":false},2]");
    assertThat(mom.eval("to_torch(adam(betas: [0, 0.99]))").toJson()).contains("[0.0,0.99]");
  }

  @Test
  void theWeightsCancelHoweverMomentumIsSpelled() {
    String method = "method m(lr, beta) { x[k+1] = %s - lr * grad(x[k]) }; to_python(m(0.1, 0.9))";
    assertThat(mom.eval(method.formatted("(1 + beta) * x[k] - beta * x[k-1]")).asString())
        .isEqualTo(mom.eval(method.formatted("x[k] + beta * (x[k] - x[k-1])")).asString());
  }

  @Test
  void onlyATuningIsSavedAsPython() {
    assertThatThrownBy(() -> mom.eval("save([1, 2], \"list.py\")")).hasMessageContaining("tuning");
    assertThatThrownBy(() -> mom.eval("save(gd(1), \"gd.json\", framework: \"optax\")"))
        .hasMessageContaining("ends in .py");
  }
}
