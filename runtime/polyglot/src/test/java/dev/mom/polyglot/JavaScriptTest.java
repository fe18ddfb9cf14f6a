package dev.mom.polyglot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Path;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaScriptTest {
  static Context open(OutputStream out) {
    Context context = Context.newBuilder("js", "mom").allowAllAccess(true).out(out).build();
    context.getBindings("js").putMember("mom", context.getBindings("mom"));
    return context;
  }

  private static String eval(String code) {
    try (Context context = open(OutputStream.nullOutputStream())) {
      context.eval("js", "const bowl = mom.quadratic({eigenvalues: [2]})");
      return context.eval("js", code).toString();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mom.quadratic({eigenvalues: [1, 2.5]}).kappa                                   | 2.5
          mom.run(bowl, mom.gd(0.1), {steps: 1e3}).steps                                 | 1000
          mom.run(mom.objective(x => 1, x => 1, [0]), mom.gd(0.5), {steps: 3}).x[0]      | -1.5
          mom.run(bowl, mom.gd(k => 0.25 / (k + 1)), {steps: 2, tol: undefined}).x[0]    | 0.375
          mom.sum(new Float32Array([0.5, 2])) + mom.sum([2n ** 60n + 1n]) / 2 ** 60      | 3.5
          mom.eval("r -> r.a")({a: 4}) + mom.eval("r -> r")({r: 3})                      | 7
          mom.eval("(g, r) -> g(r.a, 2)")((a, b) => a - b, new Map([["a", 5]]))          | 3
          JSON.stringify(mom.run(bowl, mom.gd(0.25), {steps: 1}))                        | {"status":"budget","steps":1,"f":0.25,"x":[0.5]}
          mom.eval("[{a: 1}, {a: 2}]").map(row => row.a * 2).join()                      | 2,4
          String(mom.gd({alpha: 0.5}))                                                   | gd(alpha: 0.5)
          Polyglot.eval("mom", "fn half(x) = x / 2"); mom.half(3)                        | 1.5
          mom.eval("let sum = 1"); mom.sum([1, 2])                                       | 3
          """)
  void theLibraryIsNative(String code, String result) {
    assertThat(eval(code)).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mom.design(mom.gd, ravine, {maximize: a => a.alpha, subject_to: [[a => a.rate, "<=", 0.9]]}).alpha | (design gd on ravine { maximize alpha; subject to rate <= 0.9 }).alpha
          mom.tune(ravine, ({lr}) => mom.gd(lr / 2), {vary: {lr: [0.01, 1]}, steps: 2, trials: 8}).lr        | tune(ravine, lr -> gd(lr / 2), vary: {lr: [0.01, 1]}, steps: 2, trials: 8).lr
          mom.largest_step(ravine, lr => mom.heavy_ball(lr, 0.5)).step_size                                  | largest_step(ravine, lr -> heavy_ball(lr, 0.5)).step_size
          mom.guarantee({class: ravine, tuning: mom.gd(k => [0.2, 0.3][k]), steps: 2}).bound                 | guarantee(ravine, gd(k -> [0.2, 0.3][k]), steps: 2).bound
          mom.run(mom.operator({map: x => [x[1], -x[0]], start: [1, 1]}), mom.extragradient(0.5), {steps: 3}).f | run(operator([[0, 1], [-1, 0]]), extragradient(0.5), steps: 3).f
          """)
  void itsFunctionsServeWhereAScriptsDo(String code, String inMom) {
    String ravine = "Polyglot.eval('mom', 'let ravine = quadratic(mu: 1, L: 4)'); ";
    assertThat(eval(ravine + "const ravine = mom.ravine; " + code))
        .isEqualTo(eval(ravine + "mom.eval(`" + inMom + "`)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mom.design(mom.gd, bowl, "efold", {subject_to: [a => true]}) | how far off it is
          mom.run(bowl, mom.gd(0.1), {steps: 2.5})                   | must be a whole number
          mom.heavy_ball({alpha: 1, momentum: 2})                    | has no parameter `momentum`
          mom.objective({f: x => 1, start: [0]})                     | give `grad`
          mom.run(mom.objective(x => {}, x => x, [0]), mom.gd(1))    | must give a number, but gave none
          bowl.start[0] = 2                                          | cannot be changed
          const loop = []; loop.push(loop); mom.len(loop)            | contains itself
          mom.len(new Array(4e9))                                    | too long
          mom.len(new Set([1]))                                      | cannot take
          bowl.mu()                                                  | invokeMember (mu)
          mom.eval(1, 2)                                             | eval takes a script
          """)
  void mistakesAreErrors(String code, String message) {
    assertThat(eval("try { " + code + " } catch (e) { e instanceof Error && e.message }"))
        .contains(message);
  }

  @Test
  void aSavedGuaranteeVerifiesWhereTheContextOpensFiles(@TempDir Path folder) {
    String file = "'" + folder.resolve("proof.json").toString().replace('\\', '/') + "'";
    String save = "mom.save(mom.guarantee(mom.smooth(0, 1), mom.gd(1), 3), " + file + "); ";
    // The bound is 1 / (4 N + 2).
    assertThat(eval(save + "mom.verify(" + file + ")")).contains("0.07142");
    try (Context closed = Context.create("mom")) {
      assertThatThrownBy(
              () -> closed.getBindings("mom").invokeMember("verify", file.replace("'", "")))
          .hasMessageContaining("allowIO");
    }
  }

  @ParameterizedTest
  @CsvSource({"new RangeError()", "17"})
  void whatAFunctionThrowsComesBack(String thrown) {
    String code =
        """
        const own = %s, fail = () => { throw own };
        try { mom.run(mom.objective(fail, fail, [0]), mom.gd(1)) } catch (e) { e === own }
        """;
    assertThat(eval(code.formatted(thrown))).isEqualTo("true");
  }
}
