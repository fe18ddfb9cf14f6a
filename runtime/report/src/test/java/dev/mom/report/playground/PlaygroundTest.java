package dev.mom.report.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.Mom;
import dev.mom.Value;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each request goes to the test's own server. The page itself is tested in a browser. */
class PlaygroundTest {
  private static final String SCRIPT =
      """
      problem wide = quadratic(mu: 2, L: 200)
      problem bent { start = [1]; f(x) = sum(cosh(2 * x)); minimizer = [0] }
      problem flat = quadratic(eigenvalues: [0, 1])
      tuning ringing(L) = heavy_ball(alpha: 1 / L, beta: 0.95)
      tuning hyperbolic = qhm(0.005, 0.9, 0.7)
      tuning adaptive = adam()
      problem single = quadratic(eigenvalues: [3])
      problem mild = quadratic(mu: 1, L: 22.7)
      tuning quiet = rhb(0.8)
      method plain(a = 0.002, b = 0.5, on = true) = heavy_ball(a, if on { b } else { 0 })
      method untuned(a) = gd(a)
      """;

  private static ScriptChoices offers;
  private static Playground playground;

  @BeforeAll
  static void start() throws IOException {
    Mom mom = Mom.builder().build();
    Map<String, Value> definitions = new LinkedHashMap<>();
    mom.compile(SCRIPT).execution().onDefinition(definitions::put).run(Map.of());
    offers = new ScriptChoices(mom, Path.of("own.mom"), SCRIPT, definitions);
    playground = new Playground(0, offers, "mom playground own.mom");
  }

  @AfterAll
  static void stop() {
    playground.close();
  }

  private static String send(String request, String headers) throws IOException {
    try (Socket socket =
        new Socket(playground.address().getHost(), playground.address().getPort())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static String get(String target) throws IOException {
    return send("GET " + target, "Host: " + playground.address().getAuthority());
  }

  private static double numberAfter(String json, String before) {
    Matcher found = Pattern.compile(before + "([-0-9.e]+)").matcher(json.replace(" ", ""));
    assertThat(found.find()).as(json).isTrue();
    return Double.parseDouble(found.group(1));
  }

  @ParameterizedTest
  @CsvSource({
    "polyak, torch.optim.SGD(",
    "nag_fastest, optimizer.iterate()",
    "tmm, class Optimizer"
  })
  void copiesPyTorchWhoseIteratesAreThePages(String tuning, String code) throws IOException {
    assertThat(get("/api/torch?kappa=100&tuning=" + tuning)).contains("\"code\"", code);
  }

  @Test
  void servesItsPageAndNothingElseOfTheClassPath() throws IOException {
    assertThat(get("/")).startsWith("HTTP/1.1 200").contains("default-src 'self'", "<h1>");
    assertThat(get("/d3.js")).startsWith("HTTP/1.1 200");
    assertThat(get("/../report.css")).startsWith("HTTP/1.1 404");
    assertThat(get("/api/eval?code=1")).startsWith("HTTP/1.1 404");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET /          | Host: localhost:9000           | Origin: http://localhost:9000 | 200
          GET /          | Host: localhost                | Sec-Fetch-Site: cross-site    | 200
          GET /          | Host: other.example            | Accept: */*                   | 403
          GET /          | Host: localhost.other.example  | Accept: */*                   | 403
          GET /          | Accept: */*                    | Accept: */*                   | 403
          GET /api/setup | Host: localhost                | Origin: http://other.example  | 403
          GET /api/setup | Host: localhost:9000           | Origin: http://localhost:9001 | 403
          GET /api/setup | Host: localhost                | Origin: null                  | 403
          GET /api/setup | Host: localhost                | Sec-Fetch-Site: cross-site    | 403
          POST /api/setup | Host: localhost               | Content-Length: 0             | 405
          """)
  void answersOnlyItsOwnPage(String request, String first, String second, int status)
      throws IOException {
    assertThat(send(request, first + "\r\n" + second)).startsWith("HTTP/1.1 " + status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          marks?kappa=0.5         | `kappa` must be a number from 1 to 1000000000, not `0.5`
          marks?kappa=NaN         | not `NaN`
          marks?kappa=10d         | not `10d`
          marks?kappa=1%2B1       | not `1+1`
          marks?kappa=2&kappa=3   | `kappa` is given twice
          marks                   | `kappa` is missing
          torch?kappa=2&tuning=plain&own.c=1 | there is no parameter `c`; there are a, b
          torch?kappa=2&tuning=plain&own.a=1%2B1 | not `1+1`
          marks?problem=flat      | there is no problem `flat`
          torch?kappa=2&tuning=gd(1) | there is no tuning `gd(1)`
          frontier?kappa=2&family=adam&measure=worst | there are gd, heavy_ball, nag, gmm
          """)
  void aBadValueGetsAClear400(String question, String message) throws IOException {
    assertThat(get("/api/" + question)).startsWith("HTTP/1.1 400").contains(message);
  }

  @Test
  void aLongRequestIsRefused() throws IOException {
    assertThat(get("/api/marks?kappa=" + "1".repeat(3000))).startsWith("HTTP/1.1 414");
  }

  @Test
  void theWorstNoiseNearlyReachesItsBound() throws IOException {
    String run = get("/api/run?kappa=100&tuning=polyak&noise=worst&variance=1&seed=1");
    assertThat(numberAfter(run, "\"total\":\\{[^}]*,")).isBetween(47.0, 50.0);
  }

  @Test
  void theGaussianRunSettlesAtThePredictedLevel() throws IOException {
    String run = get("/api/run?kappa=100&tuning=rs_hb&noise=gaussian&variance=4&seed=1");
    assertThat(numberAfter(run, "\"predicted\":\\{[^}]*,")).isCloseTo(2 * 0.05326, within(2e-5));
    assertThat(numberAfter(run, "\"total\":\\{[^}]*,")).isCloseTo(2 * 0.05326, within(0.025));
  }

  @Test
  void offersWhatCanBeAnalysedAndSaysWhatCannot() throws IOException {
    assertThat(offers.leftOut())
        .extracting(note -> note.substring(0, note.indexOf(' ')))
        .containsExactly("flat", "adaptive", "untuned");
    String options = "&variance=1&theta=2";
    assertThat(numberAfter(get("/api/tuning?problem=wide&tuning=ringing" + options), "\"hinf\":"))
        .isCloseTo(2.62295 / 2, within(1e-5));
    // The curvature of cosh(2 x) at 0 is 4, so the floor is 1 / 8.
    assertThat(
            numberAfter(get("/api/tuning?problem=bent&tuning=gd_classic" + options), "\"hinf\":"))
        .isCloseTo(0.125, within(1e-6));
    assertThat(get("/api/mom?problem=bent&tuning=ringing" + options)).contains("local_model(bent)");
    // Its own alpha, beta and nu do not mean what the sliders' do.
    assertThat(get("/api/tuning?kappa=100&tuning=hyperbolic" + options))
        .doesNotContain("sliders")
        .contains("\"declared\":{\"alpha\":0.005,\"beta\":0.9,\"nu\":0.7}");
    assertThat(numberAfter(get("/api/tuning?problem=mild&tuning=quiet" + options), "\"rate\":"))
        .isCloseTo(0.8, within(1e-6));
  }

  @Test
  void theCopiedMomPrintsMovedParametersAndTheRival() throws IOException {
    String reply =
        get("/api/mom?kappa=100&tuning=plain&own.a=0.01&own.b=0.95&against=tmm&variance=1&theta=2");
    String code = reply.substring(reply.indexOf("\"code\":") + 8, reply.lastIndexOf('"'));
    List<Value> printed = new ArrayList<>();
    try (Mom mom = Mom.builder().onPrint(printed::add).build()) {
      mom.eval(code.translateEscapes());
    }
    assertThat(printed.get(0).get("over_floor").asVector())
        .containsExactly(new double[] {2 * 2.62295, 2 * 1.805}, within(1e-4));
  }

  @Test
  void aSlowRunStartsSettled() throws IOException {
    String run = get("/api/run?kappa=10000&tuning=gd_classic&noise=gaussian&variance=1&seed=1");
    // Each mode has alpha (1 / 2) / (2 (2 - alpha lambda)), with alpha = 1e-4.
    assertThat(numberAfter(run, "\"total\":\\{[^}]*,")).isBetween(3.75e-5 / 2, 3.75e-5 * 2);
  }

  @Test
  void aProblemOfOneDirectionHasItsOwnLevel() throws IOException {
    // One step of 1 / 3 leaves x = -w / 3, where f = w^2 / 6.
    String run = get("/api/run?problem=single&tuning=gd_classic&noise=gaussian&variance=1&seed=1");
    assertThat(numberAfter(run, "\"predicted\":\\{[^}]*,")).isCloseTo(1.0 / 6, within(1e-12));
    assertThat(numberAfter(run, "\"total\":\\{[^}]*,")).isCloseTo(1.0 / 6, within(0.025));
  }

  @ParameterizedTest
  @CsvSource({"1, marginal", "1.1, growing"})
  void anOrbitIsNotCalledGrowing(double beta, String kind) throws IOException {
    assertThat(get("/api/run?kappa=100&step=1&nu=0&noise=none&variance=1&seed=1&beta=" + beta))
        .contains("\"kind\":\"" + kind);
  }

  @Test
  void aQuestionAboutAnotherRunOfTheScriptIsRefused() throws IOException {
    assertThat(get("/api/marks?kappa=2&edition=" + offers.edition)).startsWith("HTTP/1.1 200");
    assertThat(get("/api/marks?kappa=2&edition=older")).startsWith("HTTP/1.1 409");
  }

  @Test
  void halfSentRequestsBlockNoOther() throws IOException {
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 100; i++) {
        stalled.add(new Socket(playground.address().getHost(), playground.address().getPort()));
        stalled.get(i).getOutputStream().write("GET / HTTP/1.1\r\nHo".getBytes(UTF_8));
      }
      assertThat(get("/api/marks?kappa=2")).startsWith("HTTP/1.1 200");
      // The first is still open, so the answer did not wait for the server to drop it.
      stalled.get(0).getOutputStream().write("st: localhost\r\n\r\n".getBytes(UTF_8));
      assertThat(stalled.get(0).getInputStream().readNBytes(12)).asString().endsWith("200");
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }
}
