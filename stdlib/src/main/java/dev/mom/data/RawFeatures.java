package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Features as they were read. A missing value is NaN.
 *
 * @param matrix a column for each name, and perhaps a further one of ones
 * @param categories by column, the labels of a category, whose places the column holds; -1 stands
 *     for a label that is not among them
 */
public record RawFeatures(Matrix matrix, List<String> names, Map<Integer, Classes> categories) {
  /** With indicators, rows that are this many times wider than their source are stored sparse. */
  private static final int SPARSE_GROWTH = 8;

  /** The names x0, x1 and so on, made on demand because sparse data can have millions. */
  private static final class NumberedNames extends AbstractList<String> {
    private final int count;

    NumberedNames(int count) {
      this.count = count;
    }

    @Override
    public String get(int index) {
      return "x" + Objects.checkIndex(index, count);
    }

    @Override
    public int size() {
      return count;
    }
  }

  static List<String> numberedNames(int count) {
    return new NumberedNames(count);
  }

  static RawFeatures of(Matrix matrix) {
    return new RawFeatures(matrix, new NumberedNames(matrix.columns()), Map.of());
  }

  /** Whether the columns are a table's, and not a matrix's. */
  public boolean isNamed() {
    return !(names instanceof NumberedNames);
  }

  RawFeatures rows(int[] rows, Budget budget) {
    return new RawFeatures(Matrices.rows(matrix, rows, budget), names, categories);
  }

  /** Whether a column means the same here as there. A matrix's columns go by their places. */
  boolean hasColumnsOf(RawFeatures other) {
    boolean byName = isNamed() && other.isNamed();
    return categories.equals(other.categories)
        && (byName ? names.equals(other.names) : names.size() == other.names.size());
  }

  /** These rows with a training set's columns, in its order, and with its categories. */
  RawFeatures alignedWith(RawFeatures training, Budget budget) {
    int width = training.names.size();
    if (hasColumnsOf(training)) {
      return new RawFeatures(matrix, training.names, categories);
    }
    if (!isNamed() || !training.isNamed()) {
      throw Refusal.ofArgument(
          "data",
          names.size() == width
              ? "categories need a table, both for the training data and for this data"
              : "the data has " + names.size() + " features, but the training data has " + width);
    }
    Map<String, Integer> places = new HashMap<>();
    names.forEach(name -> places.put(name, places.size()));
    double[] entries = DataLimits.allocate(matrix.rows(), width, budget);
    for (int to = 0; to < width; to++) {
      budget.poll();
      String name = training.names.get(to);
      Integer from = places.get(name);
      if (from == null) {
        throw Refusal.ofArgument(
            "data", "the data lacks the training data's feature `" + name + "`");
      }
      Classes own = categories.get(from);
      Classes wanted = training.categories.get(to);
      if (own != null && wanted == null) {
        throw Refusal.ofArgument(
            "data", "`" + name + "` is a category here, but not in the training data");
      }
      for (int row = 0; row < matrix.rows(); row++) {
        double value = matrix.get(row, from);
        boolean kept = wanted == null || Double.isNaN(value) || (own != null && value < 0);
        entries[row * width + to] =
            kept
                ? value
                : Objects.requireNonNull(wanted)
                    .placeOf(own == null ? (Object) value : own.labels().get((int) value));
      }
    }
    return new RawFeatures(
        new DenseMatrix(matrix.rows(), width, entries), training.names, training.categories);
  }

  /** The names, with one such as `island=Dream` for each label of a category. */
  List<String> expandedNames() {
    if (categories.isEmpty()) {
      return names;
    }
    List<String> expanded = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      Classes classes = categories.get(column);
      if (classes == null) {
        expanded.add(name);
      } else {
        classes.labels().forEach(label -> expanded.add(name + "=" + Classes.text(label)));
      }
    }
    return expanded;
  }

  /** With indicator columns in place of each category. Where it is missing, all of them are. */
  RawFeatures expanded(Budget budget) {
    if (categories.isEmpty()) {
      return this;
    }
    int[] firsts = new int[names.size() + 1];
    for (int column = 0; column < names.size(); column++) {
      Classes classes = categories.get(column);
      firsts[column + 1] = firsts[column] + (classes == null ? 1 : classes.size());
    }
    SparseMatrix sparse = indicators(firsts, budget);
    boolean wide = sparse.columns() >= (long) SPARSE_GROWTH * names.size();
    return new RawFeatures(
        wide ? sparse : Matrices.dense(sparse, budget), expandedNames(), Map.of());
  }

  /** The expanded matrix, given where each column's entries begin in it. */
  private SparseMatrix indicators(int[] firsts, Budget budget) {
    boolean[] isCategory = new boolean[names.size()];
    categories.keySet().forEach(column -> isCategory[column] = true);
    int[] starts = new int[matrix.rows() + 1];
    int[] indices = new int[0];
    double[] entries = new double[0];
    int size = 0;
    for (int row = 0; row < matrix.rows(); row++) {
      Preparation.pollAt(row, names.size(), budget);
      for (int column = 0; column < names.size(); column++) {
        double value = matrix.get(row, column);
        boolean label = isCategory[column] && !Double.isNaN(value);
        if (label && value < 0) {
          continue;
        }
        int from = firsts[column] + (label ? (int) value : 0);
        for (int at = from; at < (label ? from + 1 : firsts[column + 1]); at++) {
          if (size == entries.length) {
            entries =
                Arrays.copyOf(
                    entries, DataLimits.grown(size, Double.BYTES + Integer.BYTES, budget));
            indices = Arrays.copyOf(indices, entries.length);
          }
          indices[size] = at;
          entries[size++] = label ? 1 : value;
        }
      }
      starts[row + 1] = size;
    }
    return new SparseMatrix(
        firsts[names.size()], starts, Arrays.copyOf(indices, size), Arrays.copyOf(entries, size));
  }
}
