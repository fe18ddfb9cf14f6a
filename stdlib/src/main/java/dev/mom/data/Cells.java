package dev.mom.data;

import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table, as a {@link DatasetBuilder} reads it. */
public interface Cells {
  int rows();

  String name(int column);

  /** A Double that is not NaN, a Boolean, a String, or null for a missing value. */
  @Nullable Object value(int row, int column);

  /** The error for a cell that had to be a finite number, with its place in the table. */
  Refusal unusable(int row, int column, String... hints);

  /**
   * A quicker way to some columns, if the table has one and they hold only finite numbers.
   *
   * @param ones whether a last column of ones is to follow them
   */
  default Optional<Matrix> finiteColumns(int[] columns, boolean ones, Budget budget) {
    return Optional.empty();
  }
}
