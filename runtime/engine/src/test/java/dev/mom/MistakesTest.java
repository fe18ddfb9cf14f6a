package dev.mom;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The mistakes that people make, and what they are told. */
class MistakesTest {
  private static final Mom MOM = Mom.builder().build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          method m { x[k+1] = v[k]; v[k+1] = x[k] }              | 1:21 | `v[0] = 0` first
          method m { v[0] = 0; x[k+1] = v[k+1]; v[k+1] = x[k] }  | 1:31 | `v[k+1]` is read before
          method m { v[0] = 0; x[k+1] = v[k]; v[k] = x[k] }      | 1:31 | `v[k]` is read before
          method m { v[k] = v[k-1]; x[k+1] = v[k] }              | 1:19 | `v[k-1]` is read before
          method m { x[k+1] = x[k+1] }                           | 1:21 | `x[k+1]` is read before
          method m { x[k] = x[k-1] }                             | 1:12 | never sets `x[k+1]`
          noise n { w[k] = w[k-1] }                              | 1:18 | `w[0] = 0` first
          zeros(3)                                               | 1:1  | `fill(n, 0)`
          method m { x[k+1] = x[k] / L }                         | 1:28 | naming it as a parameter
          """)
  void areFoundBeforeAnythingRuns(String code, String place, String words) {
    assertThatThrownBy(() -> MOM.compile(code)).hasMessageContainingAll(":" + place + "\n", words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "method m { v[0] = 0; v[k] = v[k-1] + x[k]; x[k+1] = v[k] }",
        "method m { for i in range(2) { if i > 0 { x[k+1] = y[k] } else { y[k] = x[k] } } }",
        "method m { fn later() = y[k]; y[k] = x[k]; x[k+1] = later() }",
        "method m { y[1 + k - 1] = x[k]; x[1 + k] = y[k] }"
      })
  void areNotSuspectedInSoundBlocks(String code) {
    assertThatCode(() -> MOM.eval(code + "; m()")).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          torch_sgd(lr: [0.1, 0.2])                              | 1:15 | `k -> values[k]`
          run(quadratic(mu: 1, L: 2), gd([1, 2, 3]))             | 1:1  | `alpha` has length 3
          method m { x[k+0.5] = x[k]; x[k+1] = x[k] }; m()       | 1:12 | a name of its own
          method m { v[-1] = 0; x[k+1] = x[k] }; m()             | 1:12 | repeats its `[0]` line
          problem p { start = [1]; f(x) = sort(x)[0] }           | 1:38 | with a `grad(x)` line
          problem p { start = [1]; f(x) = x[3]; grad(x) = x }    | 1:33 | index 3 is outside
          problem p { start = [1]; f(x) = sum(x[x > 0]) }        | 1:37 | `where(x > 0, x, 0)`
          if [1, 2] > 0 { 1 }                                    | 1:4  | `all` and `any`
          mean([1, 2] == [1, 3])                                 | 1:6  | `a - b == 0`
          """)
  void areNamedWhenTheyRun(String code, String place, String words) {
    assertThatThrownBy(() -> MOM.eval(code)).hasMessageContainingAll(":" + place + "\n", words);
  }
}
