package dev.mom.engine.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.Mom;
import dev.mom.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataBuiltinsTest {
  private static final String HOLEY = "name,y,a,h / ann,1,2,5 / bob,3,4,n/a / cy,5,7,6";

  @TempDir Path folder;

  /** Runs code beside a file called f, in whose content " / " is a line end. */
  private Value eval(String content, String code) throws IOException {
    Files.writeString(folder.resolve("f"), content.replace(" / ", "\n"));
    return Mom.builder().allowRead(folder).build().eval(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+1 2:1 1:3 / -1 1:1",
        "+1 1:1 0:3 / -1 0:1",
        "1 2:1 1:3 / 0 1:1",
        "2 2:1 1:3 / 1 1:1"
      })
  void libsvmGivesOneGradient(String content) throws IOException {
    assertThat(eval(content, "logistic(read_libsvm(\"f\"), ridge: 0.01).grad([0, 0])").asVector())
        .containsExactly(-0.5, -0.25);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\uFEFF\"y\",a / 2,1 / 4,2 | 2",
        "Title / Y\ta / 2\t1 / 4\t2 | 2",
        "y;a / 2,5;1 | 2.5"
      })
  void csvGivesTheSlope(String content, double slope) throws IOException {
    Value fit = eval(content, "least_squares(dataset(read_csv(\"f\"), target: \"y\")).minimizer");
    assertThat(fit.asVector()).containsExactly(new double[] {slope}, within(1e-14));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",a,b,y / 0,1,2,7 / 2,2,1,5 / 5,4,3,13",
        "a,b,y / 1,True,4 / 2,False,2 / 4,True,7",
        "\"a\" \"b\" \"y\" / \"1\" 1 2 7 / \"2\" 2 1 5 / \"3\" 4 3 13",
        "1\t2\t7 / 2\t\t1\t5 / 4\t3\t\t13",
        "\"1\",\"2\",\"3\" / 1,2,7 / 2,1,5 / 4,3,13"
      })
  void aTableAndItsCopiedRowsGiveOneFit(String content) throws IOException {
    for (String table : new String[] {"read_csv(\"f\")", "[row for row in read_csv(\"f\")]"}) {
      Value fit = eval(content, "least_squares(dataset(" + table + ", target: -1)).minimizer");
      assertThat(fit.asVector()).containsExactly(new double[] {1, 3}, within(1e-12));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ,a,y / 4,1,2 / 9,3,5    | t.x0                                  | [4,9]
          ,a,y / 4,1,2 / 9,3,5    | dataset(t, "y", ["x0", "a"]).features | [[4,1],[9,3]]
          b,y / TRUE,2 / false,5  | t.y[t.b == true]                      | [2]
          b,y / TRUE,2 / false,5  | [sum(t.b), mean(t.b), (t.b * t.y)[0]] | [1,0.5,2]
          b,y / TRUE,2 / false,5  | dataset([[1], [2]], t.b).targets      | [1,0]
          n,a / p,1 / Total,1     | len(read_csv("f", totals: false))     | 2
          n,a / p,1 / All,7       | len(read_csv("f", totals: true))      | 1
          1::10::4 / 2::10::2     | read_csv("f", separator: "::").x2     | [4,2]
          """)
  void labelsBooleansAndOptionsReachTheScript(String content, String code, String json)
      throws IOException {
    assertThat(eval(content, "let t = read_csv(\"f\")\n" + code).toJson().replace(" ", ""))
        .isEqualTo(json);
  }

  @Test
  void aTestSetIsIndexedLikeItsTrainingSet() throws IOException {
    Files.writeString(folder.resolve("train"), "1 0:1 3:2");
    Value row = eval("1 1:5", "read_libsvm(\"f\", like: read_libsvm(\"train\")).features[0]");
    assertThat(row.asVector()).containsExactly(0, 5, 0, 0);
    assertThatThrownBy(() -> eval("1 1:5", "read_libsvm(\"f\", like: dataset([[1]], [1]))"))
        .hasMessageContaining("a dataset that comes from `read_libsvm`");
  }

  @Test
  void logisticRefusesAThirdLabel() {
    assertThatThrownBy(() -> eval("1 1:1 / 2 1:2 / 3 1:3", "logistic(read_libsvm(\"f\"))"))
        .hasMessageContaining("third label");
  }

  @Test
  void aFewRowsOfATableKeepTheirCells() throws IOException {
    String content = HOLEY + " / dee,0,0,0".repeat(9);
    assertThat(eval(content, "read_csv(\"f\")[[2, 1]]").toJson().replace(" ", ""))
        .isEqualTo(
            """
            [{"name":"cy","y":5,"a":7,"h":6},{"name":"bob","y":3,"a":4,"h":null}]\
            """);
  }

  @Test
  void aConstantColumnAddsNoCurvature() throws IOException {
    String code =
        """
        let p = least_squares(dataset(read_csv("f"), target: "y", standardize: true), ridge: 1)
        [p.mu, p.L]
        """;
    assertThat(eval("y,a,c / 1,1,0.1 / 2,2,0.1 / 3,3,0.1", code).asVector())
        .containsExactly(new double[] {1, 2}, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t.h + 1",
        "-t.h",
        "sqrt(t.h)",
        "sum(t.h)",
        "mean(t.h)",
        "max(t.h)",
        "norm(t.h)",
        "dot(t.h, t.y)",
        "t.y @ t.h",
        "dataset([[1], [2], [3]], t.h)",
        "dataset(t, target: \"y\", features: [\"a\", \"h\"])"
      })
  void aBadCellIsNamedWhereItsColumnIsUsed(String use) {
    assertThatThrownBy(() -> eval(HOLEY, "let t = read_csv(\"f\")\n" + use))
        .hasMessageContaining("f, line 3, column 4 (`h`): `n/a` is not a number");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t[1]                                                  | {"name":"bob","y":3,"a":4,"h":null}
          t.name                                                | ["ann","bob","cy"]
          dataset(t, "y", features: ["a"]).features             | [[2],[4],[7]]
          dataset(t, 1, features: [-2], intercept: true).columns | ["a","intercept"]
          dataset([r for r in t if r.h != none], "y", ["h"]).features | [[5],[6]]
          dataset([[1], [3]], [0, 1], standardize: true).features | [[-1],[1]]
          """)
  void otherColumnsServeAsTheyAre(String code, String json) throws IOException {
    assertThat(eval(HOLEY, "let t = read_csv(\"f\")\n" + code).toJson().replace(" ", ""))
        .isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dataset(read_csv("f"))                       | needs `target:`
          dataset(read_csv("f"), "z")                  | no column "z"
          dataset(read_csv("f"), "y")                  | `ann` is not a number
          dataset(read_csv("f"), "y", ["a", "y"])      | `y` is the target
          dataset([{y: 1, a: none}], "y")              | row 0 of the column `a` is none
          dataset([[1], [2]], [1])                     | 2 rows of features but 1 targets
          dataset([[inf]], [1])                        | finite
          read_csv("g")                                | there is no such file
          read_csv("../f")                             | may not read
          read_csv("f", encoding: "klingon")           | no encoding called
          synthetic_regression(2, 5, kappa: 10)        | at most rows
          synthetic_ratings(2, 2, 5)                   | count must be from 1
          """)
  void refuses(String code, String message) {
    assertThatThrownBy(() -> eval(HOLEY, code)).hasMessageContaining(message);
  }
}
