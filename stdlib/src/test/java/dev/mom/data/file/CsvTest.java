package dev.mom.data.file;

import static dev.mom.data.file.Files.BUDGET;
import static dev.mom.data.file.Files.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.data.Dataset;
import dev.mom.data.Preparation;
import dev.mom.work.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static CsvTable read(String content) {
    return CsvParser.read(file(content), CsvOptions.DEFAULT, BUDGET);
  }

  private static Dataset useAll(String content) {
    return Files.dataset(read(content), Preparation.NONE, 1);
  }

  private static String underAShortHeader(IntUnaryOperator firstCell) {
    return IntStream.range(0, 60)
        .mapToObj(row -> firstCell.applyAsInt(row) + ",2.5,1")
        .collect(Collectors.joining(" / ", "y,a / ", ""));
  }

  @Test
  void rowNumbersMayHaveGapsAndAnyOrder() {
    assertThat(read(underAShortHeader(row -> 1 + row * 5 / 4)).names()).containsExactly("y", "a");
    assertThat(read(underAShortHeader(row -> row * 37 % 101)).names()).containsExactly("y", "a");
  }

  @Test
  void yearsTimesAndPricesAreNoRowNumbers() {
    for (IntUnaryOperator firstCell :
        List.<IntUnaryOperator>of(row -> 1960 + row, row -> 5 * row, row -> row * row)) {
      assertThatThrownBy(() -> read(underAShortHeader(firstCell)))
          .hasMessageContaining("one cell fewer");
    }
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
        ",y,a / 5,2.5,1 / 2,-4,2000",
        ",,y,a / ann,5,2.5,1 / bob,2,-4,2000",
        "\"y\" \"a\" / \"1\" 2.5 1 / \"Mazda RX4\" -4 2000",
        "y\ta / 1\t2.5\t1 / 2\t-4\t2000",
        "Results / y,a / p,2.5,1 / q,-4,2000",
        "y::a / 2.5::1 / -4::2000",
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
          1,2,3 / 1,2,7                | line 1: this row could be
          2019,2020 / 1,7              | line 1: this row could be
          400,410,420,430 / 1,7,2,5    | line 1: this row could be
          '#DIV/0!,2 / 1,7 / 3,4'      | line 1: this row could be
          a,b / 1,2,7 / 2,1,5 / 4,3,13 | line 1: this row has one cell fewer
          My data / 3 2 7 / 2 1 5      | line 1: this row has one cell fewer
          1&2&7 / 2&1&5                | one column of text
          "1,2,7" / "2,1,5"            | one column of text
          1 3 7 / 2 1 / 4 3 13         | line 2: the row has fewer cells
          y,a / 1,true / 2,true / 3,7  | line 4, column 2 (`a`): `7` is not true or false
          n,a,y / p,1,3 / q,2,5 / Total,3,4 | line 4: this row could be totals or data
          My data / 1.5 2 7 / 2.5 1 5  | line 2: the row has more cells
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
    CsvTable named = CsvParser.read(file, new CsvOptions("UTF-8", ";", ",", true, 1, null), BUDGET);
    assertThat(named.names()).containsExactly("0", "1");
    assertThat(named.numbers(0)).containsExactly(1234);
    CsvTable bare =
        CsvParser.read(file, new CsvOptions("UTF-8", null, ".", false, 1, null), BUDGET);
    assertThat(bare.numbers(0)).containsExactly(0, 1.234);
  }

  @Test
  void textIsUtf8UnlessToldOtherwise() {
    DataFile file = file("größe,a\n1,2\n".getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> CsvParser.read(file, CsvOptions.DEFAULT, BUDGET))
        .hasMessage("f, line 1: this is not UTF-8 text");
    CsvOptions told = new CsvOptions("latin-1", null, null, null, null, null);
    assertThat(CsvParser.read(file, told, BUDGET).names()).containsExactly("größe", "a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
    DataFile file = file("\uFEFFgröße\ta\r\n1\t2\r\n".getBytes(encoding));
    CsvTable table = CsvParser.read(file, CsvOptions.DEFAULT, BUDGET);
    assertThat(table.names()).containsExactly("größe", "a");
    assertThat(table.numbers(1)).containsExactly(2);
  }

  /** The sample reaches past the text that is kept of it, and the table has to grow. */
  @ParameterizedTest
  @CsvSource({"gz, gz", "bzip2, bz2", "xz, xz"})
  void readsACompressedFileWithALongTitle(String format, String ending) throws IOException {
    StringBuilder text = new StringBuilder("# " + "t".repeat(TextHead.LENGTH - 5) + "\ny;a\n");
    double[] halves = IntStream.range(0, 500).mapToDouble(row -> row + 0.5).toArray();
    IntStream.range(0, halves.length).forEach(row -> text.append("1;" + row + ",5\n"));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var out = new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
      out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }
    DataFile file =
        new DataFile("f." + ending, () -> new ByteArrayInputStream(bytes.toByteArray()));
    CsvTable table = CsvParser.read(file, CsvOptions.DEFAULT, BUDGET);
    assertThat(table.names()).containsExactly("y", "a");
    assertThat(table.numbers(1)).containsExactly(halves);
  }

  /** Parallel compressors write several streams, one after another. */
  @ParameterizedTest
  @CsvSource({"gz, gz", "bzip2, bz2", "xz, XZ"})
  void readsEveryStreamOfACompressedFile(String format, String ending) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String part : List.of("y,a\n1,2\n", "3,4\n")) {
      try (var out = new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
        out.write(part.getBytes(StandardCharsets.UTF_8));
      }
    }
    byte[] content = bytes.toByteArray();
    DataFile whole = new DataFile("f." + ending, () -> new ByteArrayInputStream(content));
    assertThat(CsvParser.read(whole, CsvOptions.DEFAULT, BUDGET).numbers(1)).containsExactly(2, 4);
    DataFile cut =
        new DataFile("f." + ending, () -> new ByteArrayInputStream(content, 0, content.length - 5));
    assertThatThrownBy(() -> CsvParser.read(cut, CsvOptions.DEFAULT, BUDGET))
        .hasMessageStartingWith("cannot read f.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PAR1\25\4\25\"\0\0", "PK\3\4\24\0", "\223NUMPY\1\0v\0{'descr'"})
  void aBinaryFileIsCalledNotText(String head) {
    DataFile file = file(head.getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> CsvParser.read(file, CsvOptions.DEFAULT, BUDGET))
        .hasMessageContaining("f: this is not text");
  }

  /** Each file's rows as the table holds them. A tab is written as ~. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          7.0  1  2.~"red kite" / 5.0  2  1.~"wren"    | 7.0,1.0,2.0,red kite / 5.0,2.0,1.0,wren
          7 1 "a~b, c" / 5~2 "d, e"                    | 7.0,1.0,a~b, c / 5.0,2.0,d, e
          7 1 3 ? in / 5 2 1 3 out                     | 7.0,1.0,3.0,null,in / 5.0,2.0,1.0,3.0,out
          1~2~7 / 2~~1~5 / 4~3~~13                     | 1.0,2.0,7.0 / 2.0,1.0,5.0 / 4.0,3.0,13.0
          a~b / 1~~2 / 3~~4                            | 1.0,2.0 / 3.0,4.0
          a~b~c / 1~~2 / 3~4~5                         | 1.0,null,2.0 / 3.0,4.0,5.0
          n~a / red kite~1 / blue tit~2                | red kite,1.0 / blue tit,2.0
          n~a / 3 4~1 / 5 6~2                          | 3 4,1.0 / 5 6,2.0
          n a / kite 1 / tit 2                         | kite,1.0 / tit,2.0
          1,5 2,5 / 3,5 4,5                            | 1.5,2.5 / 3.5,4.5
          name / Apollo 11 / Apollo 13                 | Apollo 11 / Apollo 13
          1::10::4 / 2::a, b::2                        | 1.0,10.0,4.0 / 2.0,a, b,2.0
          a,b / 1,True / 2,FALSE / 3, / 4,true         | 1.0,true / 2.0,false / 3.0,null / 4.0,true
          x,True / y,False                             | x,true / y,false
          '#,a / 1,5 / 2,7'                            | 1.0,5.0 / 2.0,7.0
          7 100 200~x / 5 200 100~y                    | 7.0,100.0,200.0,x / 5.0,200.0,100.0,y
          y~a / 1 234,5~2 / 2 345,5~3                  | 1234.5,2.0 / 2345.5,3.0
          a b y / 1~2~7 / 2~1~5                        | 1.0,2.0,7.0 / 2.0,1.0,5.0
          Trial results / a~b / 1~2 / 2~1              | 1.0,2.0 / 2.0,1.0
          "a" "b" / "p" "x" "u" / "q" "z" "v"          | x,u / z,v
          '#f00,5 / #0f0,7'                            | '#f00,5.0 / #0f0,7.0'
          true,pred / 1,0                              | 1.0,0.0
          "1","2","3" / 1,2,7                          | 1.0,2.0,7.0
          "","5","9" / "1",2,7                         | 2.0,7.0
          "1,5","2,5" / 3,7                            | 1.5,2.5 / 3.0,7.0
          ,0,1 / 4,5,6                                 | 5.0,6.0
          n,a,y / Shell,1,3 / BP,2,5 / Total,3,8       | Shell,1.0,3.0 / BP,2.0,5.0
          n,a,y / Shell,1,3 / BP,2,5 / Total,,8        | Shell,1.0,3.0 / BP,2.0,5.0
          n,a,y / Shell,1,0 / BP,2,0 / Total,4,0       | Shell,1.0,0.0 / BP,2.0,0.0 / Total,4.0,0.0
          n,a / p,1.25 / q,2.5 / Total,3.8             | p,1.25 / q,2.5
          n,a / p,1.25 / q,2.5 / Total,3.80            | p,1.25 / q,2.5 / Total,3.8
          n,a / p,0.33 / q,0.33 / r,0.33 / Sum,1.00    | p,0.33 / q,0.33 / r,0.33
          ,n,a / 0,p,1 / 1,q,4 / 2,Total,5             | p,1.0 / q,4.0
          """)
  void findsTheCells(String content, String expected) {
    CsvTable table = read(content.replace('~', '\t'));
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < table.rows(); row++) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < table.names().size(); column++) {
        cells.add(String.valueOf(table.cell(row, column)));
      }
      rows.add(String.join(",", cells));
    }
    assertThat(String.join(" / ", rows).replace('\t', '~')).isEqualTo(expected);
  }
}
