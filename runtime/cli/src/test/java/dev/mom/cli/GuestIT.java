package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.Mom;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import org.junit.jupiter.api.Test;

/** JavaScript and Python through the launcher. GraalPy takes seconds to start, so it gets few. */
class GuestIT extends InShell {
  private static final Path EVERYWHERE =
      Path.of("src/test/resources/everywhere.mom").toAbsolutePath();

  private Outcome run(String name, String code, String options) throws Exception {
    Files.createDirectories(folder.resolve("own"));
    Files.writeString(folder.resolve("own").resolve(name), code);
    return shell("\"$MOM\" run own/" + name + " " + options);
  }

  @Test
  void oneScriptGivesTheSameNumbersEverywhere() throws Exception {
    String script = Files.readString(EVERYWHERE);
    Mom mom = Mom.builder().build();
    String numbers = mom.compile(script).run(Map.of("kappa", 50)).toJson();
    ScriptEngine engine = new ScriptEngineManager().getEngineByName("mom");
    engine.put("kappa", 50);
    assertThat(mom.value(engine.eval(script)).toJson()).isEqualTo(numbers);

    String printing = script.replace("\n[", "\nprint [");
    Outcome expected = good(numbers + "\n");
    assertThat(run("all.mom", printing, "--json --set kappa=50")).isEqualTo(expected);
    String quoted = mom.value(script).toJson();
    String js = "mom.eval('param v = 0; print v', {v: [...mom.eval(%s, {kappa: 50})]})";
    assertThat(run("all.js", js.formatted(quoted), "--json")).isEqualTo(expected);

    Files.copy(ROOT.resolve("runtime/python/tests/portable.py"), folder.resolve("own/portable.py"));
    String py = "import mom; mom.eval('param v = 0; print v', v=mom.eval(%s, kappa=50))\n";
    String thenFail = "import portable; portable.check_all(); mom.gd(lr=1)";
    Outcome python = run("all.py", py.formatted(quoted) + thenFail, "--json");
    assertThat(python.out()).isEqualTo(expected.out());
    assertThat(python.err()).startsWith("Traceback").contains("line 2", "no parameter `lr`");
    assertThat(python.status()).isEqualTo(1);
  }

  @Test
  void anEnsembleOfAJavaScriptObjectiveIgnoresTheThreadCount() throws Exception {
    String code =
        """
        const bowl = mom.objective({f: x => x[0] ** 2, grad: x => [2 * x[0]], start: [1], minimum: 0});
        console.log(mom.simulate(bowl, mom.gd(0.5), {steps: 10, paths: 1000}).mean_gap);
        """;
    Outcome one = run("noisy.js", code, "--threads 1");
    // Each iterate is -w / 2, for a standard normal w.
    assertThat(Double.parseDouble(one.out())).isBetween(0.23, 0.27);
    assertThat(run("noisy.js", code, "--threads 4")).isEqualTo(good(one.out()));
  }

  @Test
  void pathsStartFromTheFileAndAnErrorNamesItsLine() throws Exception {
    Outcome outcome = run("bad.js", "mom.save([1], 'kept.json');\nmom.gd({lr: 1});", "");
    assertThat(folder.resolve("own/kept.json")).hasContent("[1]");
    String error = "error: gd has no parameter `lr`\n   = hint: its parameter is alpha\n";
    assertThat(outcome).isEqualTo(new Outcome(1, "", error + "  at bad.js:2:1\n"));
    assertThat(run("bad.js", "", "--set n=1").status()).isEqualTo(2);
  }

  @Test
  void javaScriptStartsFromItsClassArchive() throws Exception {
    Files.writeString(folder.resolve("one.js"), "1");
    assertThat(shell("JAVA_OPTS=-Xlog:class+load \"$MOM\" run one.js | grep 'JSRealm '").out())
        .contains("source: shared objects file");
  }

  @Test
  void theSamplesRun() throws Exception {
    for (String sample : new String[] {"javascript/fit.js", "python/pendulum.py"}) {
      Outcome outcome = shell("\"$MOM\" run \"${MOM%/*}/samples/" + sample + "\"");
      assertThat(outcome).isEqualTo(good(outcome.out()));
      assertThat(outcome.out()).contains("converged");
    }
  }
}
