package dev.mom.data.file;

import static dev.mom.data.file.Files.BUDGET;
import static dev.mom.data.file.Files.file;
import static dev.mom.data.file.Files.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixMarketTest {
  private static Matrix read(String afterBanner) {
    return MatrixMarket.read(file("%%MatrixMarket " + afterBanner), BUDGET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MATRIX Coordinate INTEGER Symmetric / 2 2 3 / 1 1 2 / 2 1 1 / 2 2 2 | [[2, 1], [1, 2]]
          matrix array real symmetric / 2 2 / 2 / 1 / 2                       | [[2, 1], [1, 2]]
          matrix array real general / 2 2 / 1 / 2 / 3 / 4                     | [[1, 3], [2, 4]]
          matrix array real general / 1 3 / 1 2 3                             | [[1, 2, 3]]
          matrix coordinate pattern symmetric / 2 2 2 / 1 1 / 2 1             | [[1, 1], [1, 0]]
          matrix coordinate real skew-symmetric / 2 2 1 / 2 1 5               | [[0, -5], [5, 0]]
          matrix array real skew-symmetric / 3 3 / 1 / 2 / 3 | [[0, -1, -2], [1, 0, -3], [2, 3, 0]]
          matrix coordinate real symmetric / 2 2 1 / 1 2 5                    | [[0, 5], [5, 0]]
          matrix coordinate real general / 1 2 3 / 1 2 5 / 1 1 1 / 1 2 2      | [[1, 7]]
          matrix coordinate real general / % note /  / 1 2 0                  | [[0, 0]]
          matrix array double general / 1 3 / 1.5D+01 / -2.d0 / 1.0-100       | [[15, -2, 1E-100]]
          """)
  void readsEachVariant(String content, String expected) {
    assertThat(Arrays.deepToString(rows(read(content))).replace(".0", "")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          matrix coordinate complex general / 1 1 0                    | line 1: the matrix is complex
          matrix coordinate real / 1 1 0                               | line 1: the banner ends
          matrix array pattern general / 1 1                           | must be in coordinate format
          matrix coordinate real symmetric / 2 3 0                     | line 2: a matrix with a symmetry
          matrix coordinate real general / 2 2 2 / 1 1 1               | ends after 1 of its 2 entries
          matrix coordinate real general / 2 2 2 / 1 1 / 2 2 1         | line 3: the entry has no value
          matrix coordinate real general / 2 2 1 / 1 1 1 / 2 2 1       | line 4: the file goes on
          matrix coordinate real general / 2 2 1 / 0 1 1               | line 3: the row must be
          matrix coordinate real general / 2 2 1 / 1 3 1               | line 3: the column must be
          matrix coordinate real general / 2 2 1 / 1 1 1,5             | `1,5` is not a finite number
          matrix coordinate real general / 2 2 1 / 1 1 1e999           | is not a finite number
          matrix coordinate real general / 2 2 1 / 1 1 1f              | is not a finite number
          matrix coordinate integer general / 2 2 1 / 1 1 1.5          | is not an integer
          matrix coordinate real skew-symmetric / 2 2 1 / 1 1 1        | zeros on its diagonal
          matrix coordinate real symmetric / 2 2 2 / 1 2 1 / 2 1 1     | in both triangles
          matrix coordinate real general / 99999999999999999999 2 1    | past the limit
          matrix coordinate real general / 90000000 9 1999999999 / 1 1 1 | ends after 1 of
          matrix array real general / 100000 100000 / 1                | past the limit
          matrix array real general / 40000 40000 / 1                  | ends after 1 of
          """)
  void refusesWithThePlaceAndCause(String content, String message) {
    assertThatThrownBy(() -> read(content))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void keepsCoordinatesSparse() {
    Matrix matrix = read("matrix coordinate real symmetric / 1000000 1000000 1 / 1000000 1 3");
    assertThat(((SparseMatrix) matrix).entries()).containsExactly(3, 3);
    assertThat(matrix.get(0, 999_999)).isEqualTo(3);
  }

  @Test
  void readsACompressedFileFromWindows() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream zip = new GZIPOutputStream(bytes)) {
      String text = "\uFEFF%%MatrixMarket matrix array real general\r\n1 1\r\n\t7 \r\n\r\n";
      zip.write(text.getBytes(StandardCharsets.UTF_8));
    }
    DataFile file = new DataFile("f.mtx.gz", () -> new ByteArrayInputStream(bytes.toByteArray()));
    assertThat(MatrixMarket.read(file, BUDGET).get(0, 0)).isEqualTo(7);
  }
}
