package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyGuaranteeTest {
  @TempDir Path folder;

  /** A file of format version 1, which every later Mom must still verify. Never regenerate it. */
  private static String stored() throws IOException {
    try (InputStream in = VerifyGuaranteeTest.class.getResourceAsStream("guarantee-v1.json")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private Outcome verify(String text) throws IOException {
    return Outcome.of("verify", Files.writeString(folder.resolve("proof.json"), text).toString());
  }

  private String saved(String arguments, String file) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("save.mom"), "save(guarantee(%s), \"%s\")".formatted(arguments, file));
    assertThat(Outcome.of("run", script.toString())).isEqualTo(Outcome.good(""));
    return Files.readString(folder.resolve(file));
  }

  @Test
  void saysWhatAStoredFileProves() throws IOException {
    assertThat(verify(stored()).out())
        .contains(
            "x[1] = x[0] - g0",
            "smooth(mu: 0, L: 1)",
            "if |x[0] - x*|^2 <= 1",
            "f(x[3]) - f* <= 0.071428");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(\"bound\": *0.07)1; $10; but its proof gives",
        "(\"bound\": *0.07)1; $12; but its proof gives",
        "(\"multiplier\": *0.)1; $12; do not cancel",
        "(\"point\": *\\[0, *0, *1, *-)1; $11.5; not a sum of squares",
        "(\"weight\": *-0.)5; $16; the library's class",
        "(\"value\": *\")1.0; $12.0; the library's class",
        "(\"of\": *\")gap; $1distance_squared; do not cancel",
        "(\"point\": *\\[)0; $11; does not know x*",
        "(\"b\": *)3; $12; does not hold there",
        "(\"version\": *)1; $19; format version 9"
      })
  void aChangedFileFails(String pattern, String replacement, String reason) throws IOException {
    String changed = stored().replaceFirst(pattern, replacement);
    assertThat(changed).isNotEqualTo(stored());
    Outcome outcome = verify(changed);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("does not verify", reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "smooth(0.1, 3) + convex_set(), fista(0.3), 5",
        "smooth(-1, 1), gd(1), 4, \"best_gradient_squared\", \"gap\"",
        "quadratics(0.1, 1), nesterov, 3",
        "monotone(mu: 1, L: 2), gd(0.25), 2, runs: 2",
        "smooth(0, 1), ogm(8), 8, p -> p.f(p.y[-1]) - p.minimum, noise: relative(0.1)"
      })
  void whatIsSavedVerifies(String arguments) throws IOException {
    assertThat(verify(saved(arguments, "p.json")).out())
        .startsWith("Verified in exact arithmetic.");
  }

  @Test
  void printsAClassThatIsNotTheLibrarysWhateverItsName() throws IOException {
    String members =
        "function_class(\"smooth\", pairs: (a, b) -> norm(a.g - b.g) <= 2 * norm(a.x - b.x))";
    assertThat(verify(saved(members + ", gd(1), 1", "p.json")).out())
        .contains("at all points a and b: 4 |a - b|^2 - |g(a) - g(b)|^2 >= 0");
  }

  @Test
  void typesetsTheTheorem() throws IOException {
    assertThat(saved("smooth(0, 1), gd(1), 2", "p.tex"))
        .contains(
            "\\begin{theorem}",
            "$x_{1} = x_{0} - g_{0}$",
            "If $\\|x_{0} - x_*\\|^2 \\le 1$",
            "\\end{proof}");
  }
}
