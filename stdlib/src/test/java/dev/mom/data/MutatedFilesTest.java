package dev.mom.data;

import static dev.mom.data.Files.BUDGET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.work.Refusal;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever the bytes, a reader gives a value or a refusal. */
class MutatedFilesTest {
  private static final String[] PIECES =
      "\n~\r~ ~\t~,~;~\"~:~#~# ~%~-~.~e~D~0~1~99999999999~1e308~inf~NA~Total~\0~\u00FF~~~"
          .split("~", -1);

  @Test
  void matrixMarket() {
    mutate(
        file -> Files.rows(MatrixMarket.read(file, BUDGET)),
        "%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 3\n1 1 2\n3 1 1D0\n2 2 2\n",
        "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n2\n3\n");
  }

  @Test
  void libsvm() {
    mutate(file -> Libsvm.read(file, null, null, BUDGET), "+1 2:1 1:3 # note\n-1 qid:1 1:1.5\n");
  }

  @Test
  void csv() {
    mutate(
        file -> {
          CsvTable table = Csv.read(file, CsvOptions.DEFAULT, BUDGET);
          int width = table.names().size();
          for (int at = 0; at < table.rows() * width; at++) {
            table.cell(at / width, at % width);
          }
          if (width > 0) {
            int[] features = IntStream.range(1, width).toArray();
            Dataset data = table.dataset(0, features, new Preparation(true, true), BUDGET);
            assertThat(data.features().row(0)).doesNotContain(Double.NaN);
          }
        },
        "Title\ny,a\n1,2.5\n\"3\",4\nTotal,6.5\n",
        ";y;name\n0;2,5;bob\n1;1.234;\"a;b\"\n",
        "# y a\n1 2\n3 4\n",
        "1,2\n");
  }

  private static void mutate(Consumer<DataFile> reader, String... originals) {
    SplittableRandom random = new SplittableRandom(1);
    int read = 0;
    for (int round = 0; round < 6000; round++) {
      StringBuilder text = new StringBuilder(originals[round % originals.length]);
      for (int edits = random.nextInt(1, 5); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        int removed = random.nextInt(20) == 0 ? text.length() : random.nextInt(3);
        text.replace(at, at + removed, PIECES[random.nextInt(PIECES.length)]);
      }
      try {
        reader.accept(Files.file(text.toString().getBytes(StandardCharsets.ISO_8859_1)));
        read++;
      } catch (Refusal refusal) {
        assertThat(refusal.getMessage()).doesNotContain("\n", "null", "grew");
      } catch (RuntimeException e) {
        throw new AssertionError("failed on:\n" + text, e);
      }
    }
    assertThat(read).isBetween(20, 5900);
  }
}
