package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages and the manual say what is so, in names that a script can use. */
class MessagesTest {
  private static final Mom MOM = Mom.builder().build();
  private static final String PROBLEMS =
      """
      let bowl = quadratic(mu: 1, L: 4)
      let fit = least_squares(dataset([{y: 1, a: 1}, {y: 2, a: 3}], "y"))
      let functions = smooth(mu: 1, L: 4)
      """;

  private static String refusal(String code) {
    Diagnostic first =
        catchThrowableOfType(MomException.class, () -> MOM.eval(PROBLEMS + code))
            .diagnostics()
            .get(0);
    return first.message() + first.hints();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          certify | problem: functions, tuning: gd(0.1)
          guarantee | class: functions, tuning: gd(0.1), steps: 1
          best_steps |
          run | problem: fit, tuning: gd(0.1)
          simulate | problem: fit, tuning: gd(0.1), paths: 2
          recommend | problem: fit
          tune | problem: fit, method: gd, vary: {alpha: [0.01, 0.1]}
          tail_probability | problem: bowl, tuning: gd(0.1), steps: 1, level: 1, paths: 10
          plot_convergence | problem: fit, tunings: [gd(0.1)]
          synthetic_regression | rows: 5, dim: 2
          synthetic_ratings | users: 3, items: 3, count: 3
          quadratic | mu: 1, L: 4
          rosenbrock |
          minibatch | size: 1
          identity | size: 1
          linspace | from: 0, to: 1
          """)
  void aCountThatIsSaidToAllowZeroDoes(String function, String arguments) {
    Value given = MOM.eval(PROBLEMS + "{" + (arguments == null ? "" : arguments) + "}");
    for (Declaration.Parameter parameter : MOM.get(function).declaration().parameters()) {
      if (parameter.kind().endsWith("0 or more")) {
        Map<String, Object> named = new HashMap<>();
        given.fields().forEach(name -> named.put(name, given.get(name)));
        named.put(parameter.name(), 0);
        MOM.get(function).callNamed(List.of(), named);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          certify(functions, gd(0.1), memory: 0) | must be a whole number, at least 1, but is 0
          run(bowl, gd(0.1), steps: 1e19) | must be at most 2^53, but is 1e19
          run(bowl, gd(0.1), seed: -1e19) | must be at least -2^53
          run(bowl, gd(0.1), steps: -1e19) | 0 or more
          reshape([1], [1e19]) | [1e19] is too large
          [1][1e19] | an index must be at most 2^53
          method m(a) { x[k+1] = x[k] - a * uniform() }; run(bowl, m(1)) | only in a `noise` block
          run(bowl, gd(0.1), steps: 1e9, keep_path: true) | a path holds at most
          run(bowl, gd(0.1), steps: 1e8, keep_path: true) | the run needs 5340.6 MiB
          quadratic(mu: nan, L: 1) | it is nan
          quadratic(eigenvalues: [1, "a"]) | a list whose item 1 is a string
          """)
  void saysWhatIsWrong(String code, String words) {
    assertThat(refusal(code)).contains(words);
  }

  /** A dense matrix of this size has no room, so the refusal must come before its eigenvalues. */
  @ParameterizedTest
  @ValueSource(strings = {"stable", "rate", "efold", "mean_gap", "expected_gap(1)"})
  void tooManyUnknownsUnderMinibatchesAreRefusedFirst(String field) {
    Mom small = Mom.builder().memoryLimit(4 << 20).build();
    String wide = "least_squares(synthetic_regression(rows: 2, dim: 1001), ridge: 1)";
    String code = "analyze(" + wide + ", gd(1e-4), noise: minibatch(1))." + field;
    assertThat(catchThrowableOfType(MomException.class, () -> small.eval(code)))
        .hasMessageContaining("at most 1000 unknowns");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"certify(functions, item)", "certify(functions, ogm(30))", "ogm([1, 2], L: 1)"})
  void anErrorNamesNoPrivateMethod(String code) {
    assertThat(refusal(code)).containsAnyOf("item", "ogm").doesNotContain("_item", "_ogm");
  }

  @Test
  void aPrintedTuningNamesNoPrivateMethod() {
    Value tuning = MOM.eval("item(L: 4, kappa: 4)");
    assertThat(tuning.toString() + tuning.toJson()).contains("item").doesNotContain("_item");
  }

  @Test
  void theManualSpellsNanAsAScriptDoes() {
    for (String name : MOM.names()) {
      if (MOM.get(name).type() == Value.Type.FUNCTION) {
        assertThat(MOM.get(name).declaration().doc()).doesNotContain("NaN");
      }
    }
  }
}
