package dev.mom.jsr223;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.junit.jupiter.api.Test;

class MomScriptEngineTest {
  private final ScriptEngineManager manager = new ScriptEngineManager();
  private final ScriptEngine engine = manager.getEngineByExtension("mom");

  @Test
  void bindingsAreNamesAndParamsAndDefinitionsLast() throws ScriptException {
    manager.put("scale", 10);
    engine.put("n", 6);
    engine.put("unused", new Object());
    assertThat(engine.eval("param n = 1; let v = [n, scale]; n * 7")).isEqualTo(42.0);
    assertThat(engine.get("v")).isEqualTo(new double[] {6, 10});
    assertThat(engine.eval(new StringReader("{total: sum(v)}"))).isEqualTo(Map.of("total", 16.0));
  }

  @Test
  void aCompiledScriptReadsEachRunsBindings() throws ScriptException {
    CompiledScript twice = ((Compilable) engine).compile("2 * x");
    assertThat(twice.eval(new SimpleBindings(Map.of("x", 3)))).isEqualTo(6.0);
    assertThat(twice.eval(new SimpleBindings(Map.of("x", 4)))).isEqualTo(8.0);
    assertThatThrownBy(() -> ((Compilable) engine).compile("2 *"))
        .isInstanceOf(ScriptException.class);
  }

  @Test
  void functionsCanBeInvoked() throws Exception {
    Invocable invocable = (Invocable) engine;
    assertThat(invocable.getInterface(IntBinaryOperator.class)).isNull();
    Object record = engine.eval("fn applyAsInt(a, b) = a - b; {half: x -> x / 2}");
    assertThat(invocable.invokeFunction("applyAsInt", 5, 3)).isEqualTo(2.0);
    assertThat(invocable.invokeFunction("sqrt", 9)).isEqualTo(3.0);
    assertThat(invocable.invokeMethod(record, "half", 3)).isEqualTo(1.5);
    assertThat(invocable.getInterface(IntBinaryOperator.class).applyAsInt(1, 3)).isEqualTo(-2);
    assertThatThrownBy(() -> invocable.invokeFunction("absent"))
        .isInstanceOf(NoSuchMethodException.class);
  }

  public interface Typed {
    float half();

    short small();

    List<Double> numbers();

    Map<String, List<Integer>> named();

    float[][] rows();

    Set<String> words();

    double wrong();
  }

  @Test
  void anInterfaceGetsTheTypesThatItDeclares() throws ScriptException {
    engine.eval(
        """
        fn half() = 0.5; fn small() = 3; fn numbers() = [1, 2]; fn named() = ({a: [3]})
        fn rows() = [[1, 2]]; fn words() = ["a", "a"]; fn wrong() = "text"
        """);
    Typed typed = ((Invocable) engine).getInterface(Typed.class);
    assertThat(typed.half()).isEqualTo(0.5f);
    assertThat(typed.small()).isEqualTo((short) 3);
    assertThat(typed.numbers()).containsExactly(1.0, 2.0);
    assertThat(typed.named()).isEqualTo(Map.of("a", List.of(3)));
    assertThat(typed.rows()).isDeepEqualTo(new float[][] {{1, 2}});
    assertThat(typed.words()).containsExactly("a");
    assertThatThrownBy(typed::wrong).hasMessageContaining("expected a number, but got a string");
  }

  @Test
  void outputGoesToTheContextsWriter() throws ScriptException {
    StringWriter out = new StringWriter();
    engine.getContext().setWriter(out);
    String text = "a \"{b}\" \\ c\nd";
    engine.eval(engine.getFactory().getOutputStatement(text));
    assertThat(out).hasToString(text + "\n");
  }

  @Test
  void anErrorHasItsPlaceAndFilesAreClosed() {
    engine.put(ScriptEngine.FILENAME, "data.mom");
    assertThatThrownBy(() -> engine.eval("1\nread_csv(\"pom.xml\")"))
        .isInstanceOfSatisfying(
            ScriptException.class,
            failure -> {
              assertThat(failure.getFileName()).isEqualTo("data.mom");
              assertThat(failure.getLineNumber()).isEqualTo(2);
              assertThat(failure).hasMessageContaining("may not read");
            });
  }
}
