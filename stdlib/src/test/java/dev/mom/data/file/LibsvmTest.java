package dev.mom.data.file;

import static dev.mom.data.file.Files.BUDGET;
import static dev.mom.data.file.Files.file;
import static dev.mom.data.file.Files.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.data.Dataset;
import dev.mom.work.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibsvmTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "+1 2:1 1:3 / -1 1:1",
        "+1 1:1 0:3 / -1 0:1",
        "# note / 1.0 qid:7 1:3\t2:1e0 # 3:9 /  / -1 1:1#x\r\n"
      })
  void readsOneDatasetHoweverItIsWritten(String content) {
    Dataset data = Libsvm.read(file(content), null, null, BUDGET);
    assertThat(rows(data.features())).isDeepEqualTo(new double[][] {{3, 1}, {1, 0}});
    assertThat(data.targets()).containsExactly(1, -1);
  }

  @Test
  void followsTheGivenBaseAndWidth() {
    assertThat(rows(Libsvm.read(file("1 1:5 / 0"), true, 3, BUDGET).features()))
        .isDeepEqualTo(new double[][] {{0, 5, 0}, {0, 0, 0}});
    assertThatThrownBy(() -> Libsvm.read(file("1 1:5 / 1 0:5"), false, null, BUDGET))
        .hasMessageContaining("line 2: there is an index 0");
    assertThatThrownBy(() -> Libsvm.read(file("1 4:5"), null, 3, BUDGET))
        .hasMessageContaining("dim must be from 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 1:1 / 1 2:1 1:1 2:3 | line 2: the index 2 is repeated
          1 1:1 / 1,2 1:1       | line 2: a line starts with one number
          1:1 2:1               | line 1: a line starts with one number
          1 1:1 2:              | found `2:`
          1 1:nan               | found `1:nan`
          1 -1:1                | found `-1:1`
          1 7                   | found `7`
          1 99999999999:1       | past the limit
          '# nothing'           | there is no line
          """)
  void refusesWithThePlaceAndCause(String content, String message) {
    assertThatThrownBy(() -> Libsvm.read(file(content), null, null, BUDGET))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }
}
