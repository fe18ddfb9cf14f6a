package dev.mom.engine.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.Mom;
import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.compiler.Prelude;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.sandbox.Session;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.TuningValue;
import dev.mom.method.Method;
import dev.mom.syntax.Source;
import dev.mom.syntax.parser.Parser;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TracingTest {
  private static final Mom MOM = Mom.builder().build();

  private static List<Method> methods(String code) {
    RunState run = new RunState(Session.bare(), Prelude::get);
    Compiler compiler = new Compiler(new Parser(), Map.of(), run);
    Items tunings =
        (Items) compiler.compile(new Source("test", code), null).run(Map.of(), null, run);
    return tunings.asList().stream().map(item -> ((TuningValue) item).tuning().method()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[gmm(a, a / 2) for a in linspace(0, 1, 50)] | 1",
        "[adam(a, [a, a]) for a in linspace(0, 0.9, 50)] | 1",
        "[nesterov_convex(L: a) for a in range(1, 50)] | 1",
        "[torch_sgd(a, m) for a in [1, 2] for m in [0, 0.5, 0.9]] | 2",
        "method m(a, n) { x[k+1] = a * x[k-n] }; [m(a, n) for a in [1, 2] for n in range(3)] | 3",
        "method m(a) { x[k+1] = a * x[k] / len(x[k]) }; [m(a) for a in range(9)] | 1",
        "method m(n) { x[k+1] = x[k] / len(x[k]) + x[k-n] }; [m(n) for n in [1, 2, 1]] | 2"
      })
  void tuningsShareATraceWhereTheyCan(String code, int traces) {
    assertThat(methods(code).stream().distinct()).hasSize(traces);
  }

  @Test
  void onlyAMethodThatTreatsCoordinatesAlikeHasARuleForAnyDimension() {
    List<Method> both = methods("method m(a) { x[k+1] = a * x[k][::-1] }; [adam(), m(1)]");
    assertThat(both.get(0).ruleForAnyDimension()).isPresent();
    assertThat(both.get(0).parameters())
        .containsExactly("lr", "betas[0]", "betas[1]", "eps", "weight_decay");
    assertThat(both.get(1).ruleForAnyDimension()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x[k+1] = x[k]; x[k+1] = x[k] | `x[k+1]` is set twice",
        "x[k+1] = x[k+1] | `x[k+1]` is read before it is set",
        "v[k+1] = v[k]; x[k+1] = x[k] | `v[0] = 0`",
        "v[0] = 0; x[k+1] = v[k]; v[k] = 1 | `v[k]` is read before it is set",
        "v[0] = 0; x[k+1] = v[k] | no line sets `v[k+1]`",
        "v[0] = x[k]; x[k+1] = x[k] | `v[0]` may read only",
        "v[k] = 1; v[k+1] = 2; x[k+1] = x[k] | both `[k]` and `[k+1]`",
        "x[0] = 1; x[k+1] = x[k] | `x[0]` cannot be set",
        "x[k+2] = x[k] | at `[0]`, `[k]` or `[k+1]`",
        "x[k+1] = x[1] | first index is time",
        "x[k+1] = x[k-0.5] | first index is time",
        "if k > 1 { x[k+1] = x[k] } | only one branch",
        "x[k+1] = if k > 1 { x[k] } else { none } | cannot choose between",
        "while norm(x[k]) > 1 {}; x[k+1] = x[k] | known only during a run",
        "print 1; x[k+1] = x[k] | `print` cannot run",
        "var y = x[k]; for i in range(1e9) { y = y / 2 }; x[k+1] = y | more than 200000 operations",
        "assert a < 1, \"a is too large\"; x[k+1] = x[k] | a is too large",
        "if k > 2 { assert a < 1, \"late\" }; x[k+1] = x[k] | late, at step 3",
        "assert norm(x[k]) > 0.2; x[k+1] = x[k] / 2 | assertion failed, at step 3"
      })
  void aFaultyMethodIsRefused(String lines, String message) {
    String code =
        "problem p { start = [1]; f(x) = sum(x^2) }\nmethod m(a) { "
            + lines
            + " }\nrun(p, m(1), steps: 9)";
    assertThatThrownBy(() -> MOM.eval(code))
        .hasMessageContaining(message)
        .hasMessageContaining("--> <script>:2:");
  }

  /** The interpreter on plain numbers is the reference for the same code as a kernel. */
  @Property(tries = 60, seed = "7")
  void tracingKeepsAnExpressionsMeaning(@ForAll("expressions") String expression) {
    String code =
        """
        fn e(a, k, y) = %s
        problem p { start = [0.7]; f(x) = 0 }
        method m(a) { x[k+1] = sin(e(a, k, x[k][0])) }
        fn direct(a) { var y = 0.7; for k in range(4) { y = sin(e(a, k, y)) }; y }
        [run(p, m(a), steps: 4).x[0] - direct(a) for a in [0.5, 2]]
        """
            .formatted(expression);
    assertThat(MOM.eval(code).asVector()).containsExactly(new double[2], Offset.offset(1e-9));
  }

  @Provide
  Arbitrary<String> expressions() {
    Arbitrary<String> forms =
        Arbitraries.of(
            "(A + B * C)",
            "(-A - B / (1 + C^2))",
            "(if A < B { C } else { A })",
            "(if A >= 1 and B != 2 { 3 } else if not C > 1 or A == 0 { B } else { C })",
            "sum([A, B, C][1:] * [2, 3])",
            "[A, B, C][k % 3]",
            "(if A <= 1 { {v: B} } else { {v: C} }).v");
    return Arbitraries.recursive(
        () -> Arbitraries.of("a", "k", "y", "2"),
        inner ->
            Combinators.combine(forms, inner, inner, inner)
                .as((form, a, b, c) -> form.replace("A", a).replace("B", b).replace("C", c)),
        2);
  }
}
