package dev.mom.data;

import static dev.mom.data.Files.BUDGET;
import static dev.mom.data.Files.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.work.Refusal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static CsvTable read(String content) {
    return Csv.read(file(content), CsvOptions.DEFAULT, BUDGET);
  }

  private static Dataset useAll(String content) {
    return read(content).dataset(0, new int[] {1}, new Preparation(false, false), BUDGET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y,a / 2.5,1 / -4,2000",
        "\uFEFF\"y\",a\r\n2.5,1\r\n-4,2e3\r\n",
        "y\ta\r2.5\t1\r-4\t2000\r",
        "y|a / 2.5|1 / -4|2000",
        "  y    a / 2.5    1 /  -4 2000 ",
        "y;a / 2,5;1 / -4;2.000",
        "y;a / 2.5;1 / \u22124;2\u00A0000",
        "y,a / \"2,5\",1 / -4,2000",
        "y,a / 2.5,\uFF11 / -4,\"2,000\"",
        " y , \"a\"  / 2.5 , \"1\" / -4,\u00A02000",
        " /  / y,a /  / 2.5,1 / , /    / -4,2000 /  / ",
        "y,a, / 2.5,1, / -4,2000,",
        "y,a / 2.5,1, / -4,2000,,",
        ",y,,a / ,2.5,,1 / ,-4,,2000",
        "Results / y,a / 2.5,1 / -4,2000",
        "Results, / , / y,a / 2.5,1 / -4,2000",
        "Results, May / y;a / 2,5;1 / -4;2000",
        "Trial results, 2024 / y,a / 2.5,1 / -4,2000",
        "Results, lab, May / y,a / 2.5,1 / -4,2000",
        "Source,lab /  / y,a / 2.5,1 / -4,2000",
        "sep=; / y;a / 2,5;1 / -4;2000",
        "# made by hand, once / y,a / 2.5,1 / -4,2000",
        "# y,a / 2.5,1 / -4,2000",
        "# y a / 2.5 1 / -4 2000",
        ",y,a / 0,2.5,1 / 1,-4,2000",
        "y,a / 2.5,1 / -4,2000 / Total,2001"
      })
  void readsOneTableHoweverItIsSaved(String content) {
    CsvTable table = read(content);
    assertThat(table.names()).containsExactly("y", "a");
    assertThat(table.numbers(0)).containsExactly(2.5, -4);
    assertThat(table.numbers(1)).containsExactly(1, 2000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          y,a / 1,2 /  / 3,            | f, line 4, column 2 (`a`): the cell is empty
          y,a / 1,2 / 3,n/a            | f, line 3, column 2 (`a`): `n/a` is not a number
          y,a / 1,2 / 3,4 kg           | line 3, column 2 (`a`): `4 kg` is not a number
          y,a / 1,2 / 3,4d             | `4d` is not a number
          y,a / 1,2 / 3,-0x1p3         | `-0x1p3` is not a number
          y,a / 1,2 / 3,2²             | is not a number
          y,a / 1,bob                  | line 2, column 2 (`a`): `bob` is not a number
          y,a / 1,2 / -inf,3           | line 3, column 1 (`y`): a dataset cannot hold
          y;a / 1.234;1                | line 2, column 1 (`y`): `1.234` could be read two ways
          y;a / 1,234;1                | `1,234` could be read two ways
          y,a / "1,234",1              | `1,234` could be read two ways
          y,a / "1,5",1.234            | `1.234` could be read two ways
          y;a / 1,5;1 / 2,5;1 / 3.5;1  | line 4, column 1 (`y`): `3.5` does not fit
          y,a / 1,2 / 3,4,5 / 6,7      | line 3: the row has more cells
          y,a / 1,2 / 3 / 6,7          | line 3: the row has fewer cells
          y / 2,5 / 3,5                | line 2: the row has more cells
          y,a / 1,2 / "3,4 / 5,6       | line 3: a quoted cell
          y,y / 1,2                    | two columns are called `y`
          0,1,2 / 5,6,7                | line 1: this row could be
          1,oops / 5,6                 | line 1: this row could be
          1,,3 / 5,6,7                 | line 1, column 2
          1, / 5,6 / 7,8               | line 1, column 2
          y,a                          | no data
          ' '                          | there are no rows
          """)
  void refusesWithThePlaceAndCause(String content, String message) {
    assertThatThrownBy(() -> useAll(content))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void keepsTextAndHolesInColumnsThatAreNotUsed() {
    CsvTable table = read("y,id,h / 1,007, / 2,\"a,\nb\",5 / 3,c,6 / 4,d,oops");
    assertThat(table.numbers(0)).containsExactly(1, 2, 3, 4);
    assertThat(List.of(table.cell(0, 1), table.cell(1, 1), table.cell(1, 2), table.cell(3, 2)))
        .containsExactly("007", "a,\nb", 5.0, "oops");
    assertThat(table.cell(0, 2)).isNull();
  }

  @Test
  void findsABadCellFarBelowTheSample() {
    assertThatThrownBy(() -> useAll("y;a\n" + "1;2\n".repeat(5000) + "1;2,5\n1;2,500"))
        .hasMessageContaining("line 5003, column 2");
  }

  @Test
  void namesTheColumnsOfAFileWithoutAHeader() {
    CsvTable table = read("5.1,3.5,setosa / 4.9,3,virginica");
    assertThat(table.names()).containsExactly("x0", "x1", "x2");
    assertThat(table.numbers(0)).containsExactly(5.1, 4.9);
    assertThat(read("y,0,1 / 5,6,7").names()).containsExactly("y", "0", "1");
  }

  @Test
  void optionsSettleWhatIsAmbiguous() {
    DataFile file = file("a;b;c / 0;1 / 1.234;5");
    CsvTable named = Csv.read(file, new CsvOptions("UTF-8", ";", ",", true, 1), BUDGET);
    assertThat(named.names()).containsExactly("0", "1");
    assertThat(named.numbers(0)).containsExactly(1234);
    CsvTable bare = Csv.read(file, new CsvOptions("UTF-8", null, ".", false, 1), BUDGET);
    assertThat(bare.numbers(0)).containsExactly(0, 1.234);
  }

  @Test
  void textIsUtf8UnlessToldOtherwise() {
    for (var encoding : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16)) {
      DataFile file = file("größe,a\n1,2\n".getBytes(encoding));
      assertThatThrownBy(() -> Csv.read(file, CsvOptions.DEFAULT, BUDGET))
          .hasMessage("f, line 1: this is not UTF-8 text");
      CsvOptions told = new CsvOptions(encoding.name(), null, null, null, null);
      assertThat(Csv.read(file, told, BUDGET).names()).containsExactly("größe", "a");
    }
  }
}
