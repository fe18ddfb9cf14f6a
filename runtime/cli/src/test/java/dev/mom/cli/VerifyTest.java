package dev.mom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
  @TempDir Path folder;

  /** A file of format version 1, which every later Mom must still verify. Never regenerate it. */
  private String stored = "";

  @BeforeEach
  void readStoredFile() throws IOException {
    try (InputStream in = VerifyTest.class.getResourceAsStream("certificate-v1.json")) {
      stored = new String(in.readAllBytes(), UTF_8);
    }
  }

  private Outcome verify(String text) throws IOException {
    return Outcome.of("verify", Files.writeString(folder.resolve("proof.json"), text).toString());
  }

  private Outcome saveAndVerify(String code) throws IOException {
    Path script = Files.writeString(folder.resolve("save.mom"), code + "\nsave(proof, \"p.json\")");
    assertThat(Outcome.of("run", script.toString())).isEqualTo(Outcome.good(""));
    return Outcome.of("verify", folder.resolve("p.json").toString());
  }

  private static void assertRefused(Outcome outcome, String reason) {
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("does not verify").contains(reason);
  }

  @Test
  void saysWhatAStoredFileProves() throws IOException {
    Outcome outcome = verify(stored);
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out())
        .contains("\"nesterov\"", "alpha = 0.01, beta = 0.8181818181818182, nu = 0.81818")
        .contains("mu = 1 and L = 100", "C * 0.927933", "at most 0.03616", "C + 0.5000");
  }

  @Test
  void spellsOutAMethodOfAnyForm() throws IOException {
    Outcome outcome =
        saveAndVerify(
            """
            method ahead(a) { x[k+1] = x[k] - grad(x[k] - a * grad(x[k])) / 30 }
            let proof = certify(smooth(1, 10), ahead(0.05), relative(0.1), memory: 2)""");
    assertThat(outcome.out())
        .contains("g2[k] = grad f(x[k] - 0.05 g1[k]) + w", "x[k+1] = x[k] - 0.0333")
        .contains("if |w| <= 0.1 |grad f|")
        .doesNotContain("mean_gap");
  }

  @Test
  void aPeriodicProofGivesTheRatePerStep() throws IOException {
    // On the curvature 1 the two steps shrink x by 0.9 and 0.4, and the root of 0.36 is 0.6.
    Outcome outcome = saveAndVerify("let proof = certify(smooth(1, 2), gd(periodic([0.1, 0.6])))");
    assertThat(outcome.out())
        .contains("where k % 2 is 1:", "x[k+1] = x[k] - 0.6 g1[k]", "C * 0.6000");
    String saved = Files.readString(folder.resolve("p.json"));
    assertRefused(verify(saved.replaceFirst("0\\.6000\\d+", "0.59")), "its proof gives only");
    assertRefused(verify(saved.replaceFirst("-0\\.6\\b", "-0.5")), "V falls");
  }

  @Test
  void aLongPeriodVerifies() throws IOException {
    String code = "let proof = certify(smooth(1, 2), gd(periodic(linspace(0.5, 0.6, 12))))";
    assertThat(saveAndVerify(code).out()).contains("where k % 12 is 11:");
  }

  @Test
  void aProofOnASumHoldsOnlyForItsOwnClassAndMethod() throws IOException {
    Outcome outcome =
        saveAndVerify(
            """
            method forward_backward(a) { x[k+1] = prox(x[k] - a * grad(x[k]), a) }
            let proof = certify(smooth(1, 8) + convex(), forward_backward(0.125))""");
    assertThat(outcome.out())
        .contains("every member of smooth(mu: 1, L: 8) + convex(mu: 0, lipschitz: inf)")
        .contains("g2[k] = grad f1(x[k] - 0.125 g1[k] - 0.125 g2[k])", "C * 0.8750");
    String saved = Files.readString(folder.resolve("p.json")).replaceAll("\\s", "");
    assertRefused(verify(saved.replaceFirst("0\\.8750\\d+", "0.87")), "its proof gives only");
    assertRefused(verify(saved.replaceAll("0\\.8750\\d+", "0.87")), "V falls");
    assertRefused(verify(saved.replace("-0.125", "-0.12")), "V falls");
    assertRefused(verify(saved.replaceFirst("-0\\.125", "-0.12")), "does not stay");
    assertRefused(verify(saved.replace("\"terms\":[0,1]", "\"terms\":[1,0]")), "V falls");
    assertRefused(verify(saved.replace("\"8.0\"", "\"9.0\"")), "the library's class");
    assertRefused(verify(saved.replace("\"multipliers\":[[", "\"multipliers\":[[-")), "negative");
  }

  @Test
  void spellsOutAClassThatIsNotTheLibrarys() throws IOException {
    Outcome outcome =
        saveAndVerify(
            """
            let near = function_class("smooth", pairs: (a, b) -> norm(a.x - a.g - b.x + b.g) <= norm(a.x - b.x) / 2)
            let proof = certify(near, gd(1))""");
    assertThat(outcome.out())
        .contains("member of \"smooth\"", "at all points a and b: ", "C * 0.5000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "polyak_lojasiewicz(1, 10), heavy_ball(0.05, 0.3)",
        "quadratics(1, 100), heavy_ball(1 / 36, 0.81)",
        "monotone(mu: 1, L: 2), gd(0.1), relative(0.1)"
      })
  void aRateOnAnyClassVerifies(String arguments) throws IOException {
    assertThat(saveAndVerify("let proof = certify(" + arguments + ")").out())
        .startsWith("Verified");
  }

  @ParameterizedTest
  @ValueSource(strings = {"smooth(1, 10), gd(0.1)", "polyak_lojasiewicz(1, 10), gd(0.1)"})
  void theProofForAPaperHasEveryNumberOfTheFile(String arguments) throws IOException {
    saveAndVerify("let proof = certify(" + arguments + ")\nsave(proof, \"p.tex\")");
    String paper = Files.readString(folder.resolve("p.tex"));
    String saved = Files.readString(folder.resolve("p.json"));
    assertThat(paper)
        .contains("\\begin{theorem}", "\\end{proof}")
        .doesNotContain("`")
        .doesNotContainPattern("_\\{[^}]*}_");
    List<String> numbers =
        Pattern.compile("[1-9]\\.?(\\d{10})")
            .matcher(saved)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(numbers)
        .hasSizeGreaterThan(10)
        .allSatisfy(digits -> assertThat(paper).contains(digits));
  }

  @Test
  void aProofHoldsOnlyForItsOwnMeasure() throws IOException {
    Outcome outcome =
        saveAndVerify("let proof = certify(smooth(1, 10), gd(0.1), of: \"gradient_squared\")");
    assertThat(outcome.out()).contains("the sum of |grad f(x[k])|^2 is at most");
    String saved = Files.readString(folder.resolve("p.json"));
    assertRefused(verify(saved.replace("gradient_squared", "distance_squared")), "V falls");
  }

  @ParameterizedTest
  @ValueSource(strings = {"periodic", "distance", "sum"})
  void storedFilesOfVersion2Verify(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("certificate-v2-" + name + ".json")) {
      assertThat(verify(new String(in.readAllBytes(), UTF_8)).out()).startsWith("Verified");
    }
  }

  @Test
  void anUncertifiedMethodsFileProvesNothing() throws IOException {
    assertRefused(saveAndVerify("let proof = certify(smooth(1, 25), polyak)"), "proves nothing");
  }

  @Test
  void aWeakerClaimAndAHostileLabelAreHarmless() throws IOException {
    Outcome outcome =
        verify(
            stored
                .replaceFirst("\"rate\":0.9279", "\"rate\":0.95")
                .replace("nesterov", "a\\n\\u001b"));
    assertThat(outcome.out()).contains("C * 0.95", "\"a??\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "rate":0.927933 | "rate":0.927932 | its proof gives only
          "rate":0.927933 | "rate":1.927933 | below 1
          "mean_gap":0.036162 | "mean_gap":0.036161 | its proof gives only
          "hinf_squared":0.5000 | "hinf_squared":0.4999 | its proof gives only
          :0.927933 | :0.927932 | V falls
          "certified":true | "certified":false | `certified` must be
          "alpha":0.01 | "alpha":0.02 | `method.alpha` is 0.02
          0\\.01\\b | 0.02 | V falls
          "beta":0.81 | "beta":0.82 | `method.beta`
          "nu":0.8181818181818182, | '' | `method.nu` is missing
          "mu":1, | "mu":0.999, | V falls
          "mu":1, | "mu":0, | 0 < mu
          "L":100 | "L":101 | V falls
          "L":100 | "L":1e999999999 | finite number
          "L":100 | "L":1e308 | fails
          "L":100 | "L":100,"L":200 | repeats a key
          "L":100 | "L":100,"efold":2 | `efold` is not part of the format
          "relative_error":0 | "relative_error":0.1 | multipliers
          "version":1 | "version":3 | format version 3
          "memory":1 | "memory":2000000000 | its memory must be
          "memory":1 | "memory":1e15 | small whole number
          "rest":\\[1,1 | "rest":[1,2 | does not stay at the minimizer
          /9007199254740992 | /0 | fraction
          "multipliers":\\[\\[ | "multipliers":[[- | negative
          "weight": | "weight":- | weight must be positive
          "P":\\[ | "P":[[1], | wrong size
          ,"proof":.* | } | `proof` is missing
          ,"proof":.* | '' | not valid JSON
          ^.*$ | [] | must be an object
          ^.*$ | '' | must be an object
          ^.*$ | {} | not a certificate
          """)
  void refusesAChangedFile(String pattern, String replacement, String reason) throws IOException {
    assertRefused(verify(stored.replaceAll(pattern, replacement)), reason);
  }

  @Test
  void refusesHugeThings() throws IOException {
    assertRefused(verify("[".repeat(100_000)), "nested too deeply");
    assertRefused(verify(stored.replace(":100,", ":" + "9".repeat(100_000) + ",")), "too long");
    assertRefused(verify(stored.replace("/9", "/" + "9".repeat(100_000))), "1500 digits");
    assertRefused(verify(stored.replace("\"p\":[", "\"p\":[" + "1,".repeat(100_000))), "at most");
  }

  @Test
  void everyNumberOfAProofIsChecked() throws IOException {
    List<MatchResult> numbers =
        Pattern.compile("(?<=[\\[,:])-?[0-9][0-9.e-]*").matcher(stored).results().toList();
    assertThat(numbers).hasSizeGreaterThan(130);
    for (MatchResult number : numbers) {
      assertRefused(verify(replaced(number.start(), number.end(), "-1234.5")), "");
    }
  }

  @Test
  void damageNeverCrashes() throws IOException {
    Random random = new Random(1);
    List<String> scraps = List.of("", "null", "[", "\"", "e-320", "e300", "{}", ",", "0");
    for (int i = 0; i < 300; i++) {
      int at = random.nextInt(stored.length() - 3);
      String scrap = scraps.get(random.nextInt(scraps.size()));
      Outcome outcome = verify(replaced(at, at + random.nextInt(3), scrap));
      if (outcome.status() != 0) {
        assertRefused(outcome, "");
      }
    }
  }

  private String replaced(int from, int to, String text) {
    return stored.substring(0, from) + text + stored.substring(to);
  }
}
