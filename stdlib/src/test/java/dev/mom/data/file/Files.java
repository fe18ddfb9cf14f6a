package dev.mom.data.file;

import dev.mom.data.Dataset;
import dev.mom.data.DatasetBuilder;
import dev.mom.data.Preparation;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Files in memory. */
public final class Files {
  public static final Budget BUDGET = Budget.unlimited(1);

  private Files() {}

  /** A file in which " / " stands for a line end. */
  static DataFile file(String content) {
    return file(content.replace(" / ", "\n").getBytes(StandardCharsets.UTF_8));
  }

  static DataFile file(byte[] content) {
    return new DataFile("f", () -> new ByteArrayInputStream(content));
  }

  public static double[][] rows(Matrix matrix) {
    return IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(double[][]::new);
  }

  /** The dataset whose target is the first column. */
  static Dataset dataset(CsvTable table, Preparation preparation, int... features) {
    DatasetBuilder.Target target = new DatasetBuilder.Target(table, 0, table.name(0), false);
    return new DatasetBuilder(target, preparation, null, BUDGET).of(table, features, new BitSet());
  }
}
