package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredValueTest {
  private final Mom mom = Mom.builder().build();

  private static Value again(Value value) {
    return Mom.builder().build().restore(value.store());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "smooth(mu: 1, L: 10) + convex()",
        "let c = 2; function_class(\"steep\", pairs: (a, b) -> norm(a.g - b.g) <= c * norm(a.x - b.x))",
        "guarantee(smooth(mu: 0, L: 1), gd(1), steps: 1).worst",
        "certify(smooth(mu: 1, L: 25), polyak).cycle",
        "let s = split(synthetic_classification(rows: 9, dim: 2)); mlp(s.train, [2]).on(s.test)",
        "gd(cosine(0.1, steps: 10, warmup: 2))",
        "fn a(n) = fs[1](n); fn b(n) = if n > 9 { fs[0](0) } else { 1 }; let fs = [a, b]; gd(a)",
        "[k -> i * k for i in range(3)]",
        "compare(quadratic(mu: 1, L: 9), [polyak, tmm])",
        "simulate(quadratic(mu: 1, L: 4), gd(0.1), steps: 20, paths: 2)",
        "[[], {}, none, \"\", -0, inf, [[1, 2], [3]], [true, 1]]"
      })
  void aValueOpensEqualAndPrintsTheSame(String code) {
    Value value = mom.eval(code);
    Value copy = again(again(value));
    assertThat(copy).hasToString(value.toString());
    assertThat(copy.isEqualTo(value) && copy.isEqualTo(mom.eval(code))).isTrue();
    assertThat(copy.hash()).isEqualTo(value.hash());
  }

  @ParameterizedTest
  @ValueSource(strings = {"item(L: 4, kappa: 4)", "ogm(3, L: 4)"})
  void aPrivateMethodOfTheLibraryStaysHidden(String code) {
    Value copy = again(mom.eval(code));
    assertThat(copy.toString() + copy.toJson()).doesNotContain("_item", "_ogm");
  }

  @Test
  void aScriptsMethodOfAPrivateNameStaysItsOwn() {
    Value copy = again(mom.eval("method _item(a) { x[k+1] = x[k] - a * grad(x[k]) }; _item(0.25)"));
    Value rate = mom.eval("t -> analyze(quadratic(eigenvalues: [1]), t).rate").call(copy);
    assertThat(rate.asDouble()).isCloseTo(0.75, offset(1e-15));
  }

  @Test
  void aLibrarySchedulesNumbersSurvive() {
    Value schedule = again(mom.eval("cosine(2, steps: 10)"));
    assertThat(schedule.call(5).asDouble()).isCloseTo(1 + Math.cos(Math.PI / 2), offset(1e-15));
  }

  @Test
  void whatTheHostHasBoundGoesWithAFunction() {
    Mom host =
        Mom.builder()
            .bind("pi", 3)
            .function("twice", List.of("x"), given -> 2 * given.get(0).asDouble())
            .build();
    assertThat(again(host.eval("n -> twice(x: n) * pi")).call(7).asDouble()).isEqualTo(42);
  }

  @Test
  void sharedPartsAreStoredOnce() {
    Value doubled = mom.eval("var v = [\"a\"]; for i in range(60) { v = [v, v] }; v");
    assertThat(doubled.store().blocks()).hasSize(1);
  }

  /** Texts of every length move the numbers after them over the end of a block. */
  @Test
  void numbersKeepTheirBitsWhereverABlockEnds() {
    double[] entries = new Random(1).longs(600).mapToDouble(Double::longBitsToDouble).toArray();
    for (int length = 4050; length < 4100; length++) {
      String text = "é" + "x".repeat(length);
      Value copy = again(mom.value(List.of(text, 0.1, entries)));
      assertThat(copy.get(0).asString()).isEqualTo(text);
      assertThat(copy.get(1).asDouble()).isEqualTo(0.1);
      assertThat(copy.get(2).asVector()).isEqualTo(entries);
    }
  }

  @Test
  void aProblemKeepsNoneOfItsScriptsOtherValuesAlive() {
    List<WeakReference<Object>> temporaries = new ArrayList<>();
    Value problems =
        mom.compile(
                """
                let temporary = range(1000)
                let c = 2
                fn g(x) = c * sum(x^2)
                problem p { f(x) = g(x); start = [1] }
                [p, objective(g, start: [1])]
                """)
            .execution()
            .onDefinition(
                (name, value) -> {
                  if (name.equals("temporary")) {
                    temporaries.add(new WeakReference<>(value.content));
                  }
                })
            .run(Map.of());
    System.gc();
    assertThat(temporaries).hasSize(1).allMatch(temporary -> temporary.get() == null);
    assertThat(again(problems).get(1).get("f").call(List.of(3)).asDouble()).isEqualTo(18);
  }
}
