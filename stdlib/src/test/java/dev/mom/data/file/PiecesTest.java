package dev.mom.data.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.data.Dataset;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import java.io.StringReader;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are long enough to be read on several threads. */
class PiecesTest {
  private static final int LINES = 90_000;
  private static final Budget THREADS = Budget.unlimited(3);

  private static DataFile file(String head, String end, IntFunction<String> line) {
    return Files.file(
        IntStream.range(0, LINES).mapToObj(line).collect(Collectors.joining(end, head + end, "")));
  }

  @Test
  void aLineEndIsNeverCutInTwo() {
    String text = "a\r\n" + "b".repeat(Pieces.LONGEST - 4) + "\r\nc";
    StringBuilder firsts = new StringBuilder();
    Pieces.Parser parser =
        piece -> {
          char first = (char) piece.text().read();
          return () -> firsts.append(first);
        };
    Pieces.parse(new StringReader(text), THREADS, parser);
    assertThat(firsts).hasToString("ab");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aTableKeepsItsRowsAndTheirLines(String end) {
    DataFile file =
        file("a,b,c", end, i -> i % 3 == 1 ? "" : i + ",t" + i + "," + (i == 80_000 ? "x" : "1"));
    CsvTable table = CsvParser.read(file, CsvOptions.DEFAULT, THREADS);
    assertThat(table.numbers(0))
        .isEqualTo(IntStream.range(0, LINES).filter(i -> i % 3 != 1).asDoubleStream().toArray());
    assertThat(table.cell(59_999, 1)).isEqualTo("t89999");
    assertThat(table.cell(53_333, 2)).isEqualTo("x");
    assertThat(table.fault(2)).hasMessageContaining("line 80002, column 3");
  }

  @Test
  void aRaggedRowIsNamed() {
    DataFile file = file("a,b", "\n", i -> i + (i >= 70_000 ? ",1,2" : ",1"));
    assertThatThrownBy(() -> CsvParser.read(file, CsvOptions.DEFAULT, THREADS))
        .hasMessageContaining("line 70002: the row has more");
  }

  private static Matrix column(int declared) {
    String head = "%%MatrixMarket matrix coordinate real general\n" + LINES + " 1 " + declared;
    return MatrixMarket.read(file(head, "\n", i -> (i + 1) + " 1 " + i + " % note"), THREADS);
  }

  @Test
  void entriesAreCountedAcrossPieces() {
    Matrix matrix = column(LINES);
    assertThat(IntStream.range(0, LINES)).allMatch(i -> matrix.get(i, 0) == i);
    assertThatThrownBy(() -> column(80_000)).hasMessageContaining("line 80003: the file goes on");
    assertThatThrownBy(() -> column(LINES + 1)).hasMessageContaining("ends after 90000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", " "})
  void anArrayGoesDownItsColumnsOnLinesOfAnyLength(String end) {
    String head = "%%MatrixMarket matrix array real general\n300 300\n";
    Matrix matrix = MatrixMarket.read(file(head, end, i -> i + ".0"), THREADS);
    assertThat(IntStream.range(0, LINES)).allMatch(i -> matrix.get(i % 300, i / 300) == i);
  }

  @Test
  void aLateIndexZeroShiftsEveryRow() {
    DataFile file = file("# note", "\n", i -> i + (i == LINES - 1 ? " 0:1" : "") + " 2:" + i);
    Dataset data = Libsvm.read(file, null, null, THREADS);
    assertThat(IntStream.range(0, LINES))
        .allMatch(i -> data.features().get(i, 2) == i && data.targets()[i] == i);
    assertThatThrownBy(() -> Libsvm.read(file, false, null, THREADS))
        .hasMessageContaining("line 90001: there is an index 0");
  }
}
