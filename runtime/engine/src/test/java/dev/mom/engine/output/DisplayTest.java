package dev.mom.engine.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.Mom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayTest {
  private final Mom mom = Mom.builder().build();

  private String show(String code) {
    return mom.eval(code).toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.1 + 0.2                      | 0.30000000000000004
          2e23                           | 2e23
          12345678.5                     | 12345678.5
          -1.5e-7                        | -1.5e-7
          0.00025                        | 0.00025
          [1 / 3, -inf, 1234567.8, 3e-5] | [0.333333, -inf, 1234568, 3e-5]
          [1 - 2e-8, 1 - 1e-16]          | [0.99999998, 1]
          {a: "x\\ny", "b c": [none]}    | {a: "x\\ny", "b c": [none]}
          range(1000)                    | [0, 1, 2, 3, ... 992 more ..., 996, 997, 998, 999]
          gd(alpha: 0.1)                 | gd(alpha: 0.1)
          tuning t = gd(alpha: 0.1); t   | t = gd(alpha: 0.1)
          fn f(x, y = 2) = x; f          | function f(x, y = 2)
          """)
  void showsOnOneLine(String code, String expected) {
    assertThat(show(code)).isEqualTo(expected);
  }

  @Property(seed = "1")
  void anExactNumberReadsBack(@ForAll long bits) {
    double x = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
    if (Double.isFinite(x)) {
      assertThat(Double.parseDouble(ExactNumbers.exact(x))).isEqualTo(x);
    }
  }

  @Test
  void linesUpPointsAndWideCharacters() {
    assertThat(show("[{name: \"速度\", x: 100.5, ok: true}, {name: \"b\", x: -0.125, ok: false}]"))
        .isEqualTo(
            """
            name        x  ok
            ----  -------  -----
            速度  100.5    true
            b      -0.125  false""");
    assertThat(show("[[1, 2.5], [30, 4]]")).isEqualTo("[[ 1, 2.5],\n [30, 4  ]]");
  }

  @Test
  void aLongTableShowsItsEnds() {
    assertThat(show("[{k: k} for k in range(1000)]").lines().map(String::strip))
        .hasSize(24)
        .containsSubsequence("0", "9", "...", "990", "999")
        .endsWith("(1000 rows, 1 column; `save` writes them all)");
  }

  @Test
  void aWideTableGoesOnInPanels() {
    String row = "{id: \"row\", a: s, b: s, c: s}";
    String text = show("let s = \"" + "s".repeat(50) + "\"; [" + row + "]");
    assertThat(text.lines()).allMatch(line -> line.length() <= 120);
    assertThat(text.lines().filter(line -> line.startsWith("row"))).hasSize(2);
  }

  @Test
  void aSlightlyWideTableBreaksItsHeaders() {
    String text = show("let s = \"" + "s".repeat(55) + "\"; [{a: s, b: s, peak_gain: 1}]");
    assertThat(text.lines().map(line -> line.substring(114)))
        .containsExactly("peak_", " gain", "-----", "    1");
  }

  @Test
  void aHugeNestOfSharedListsIsCutShort() {
    String nest = "var a = [none]; for i in range(1000) { a = [a, a] }; a";
    assertThat(show(nest)).hasSizeLessThan(30_000);
    assertThatThrownBy(() -> mom.eval(nest).toJson()).hasMessageContaining("too deep for JSON");
  }

  @Test
  void jsonIsWholeAndExact() {
    assertThat(mom.eval("[[{a: 1 / 3}, {a: -inf}], 0 / 0, none, \"α\\n\", [[2]], true]").toJson())
        .isEqualTo(
            "[[{\"a\":0.3333333333333333},{\"a\":\"-Infinity\"}],\"NaN\",null,\"α\\n\",[[2]],true]");
    assertThat(mom.eval("range(1000)").toJson()).contains(",500,");
  }
}
