package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one dataset from a column of targets, and from a table or a matrix of features. */
public final class DatasetBuilder {
  private static final String DROP_HINT = "`missing: \"drop\"` leaves out such rows";
  private static final String MISSING_HINT =
      DROP_HINT + ", and `missing: \"mean\"` fills in the column's mean";

  /**
   * Where the targets are.
   *
   * @param name the column's name, or null if the targets were given apart from the features
   * @param category whether they are labels even if some are numbers
   */
  public record Target(Cells cells, int column, @Nullable String name, boolean category) {}

  private final Target target;
  private final Preparation preparation;
  private final @Nullable Dataset training;
  private final Budget budget;
  private final BitSet dropped = new BitSet();

  /** With a training set, the data is prepared like it, apart from its missing values. */
  public DatasetBuilder(
      Target target, Preparation preparation, @Nullable Dataset training, Budget budget) {
    this.target = target;
    this.preparation = preparation;
    this.training = training;
    this.budget = budget;
  }

  /** NaN marks a missing value. */
  public Dataset of(Matrix features) {
    requireTargets(features.rows());
    features.forEachStored(
        budget,
        (row, column, value) -> {
          boolean missing = Double.isNaN(value);
          if (missing && preparation.missing() == Missing.DROP) {
            dropped.set(row);
          } else if (missing ? preparation.missing() == Missing.REFUSE : Double.isInfinite(value)) {
            throw Refusal.ofArgument(
                "data",
                "every feature must be a finite number, but row "
                    + row
                    + ", column "
                    + column
                    + " is not",
                missing ? new String[] {MISSING_HINT} : new String[0]);
          }
        });
    int[] rows = keptRows();
    RawFeatures raw = RawFeatures.of(features);
    return finish(dropped.isEmpty() ? raw : raw.rows(rows, budget), rows);
  }

  /** Takes some columns of a table, of which those in {@code categories} hold labels. */
  public Dataset of(Cells table, int[] features, BitSet categories) {
    requireTargets(table.rows());
    List<String> names = Arrays.stream(features).mapToObj(table::name).toList();
    boolean ones = preparation.intercept() && !preparation.standardize();
    Optional<Matrix> finite =
        dropped.isEmpty() && Arrays.stream(features).noneMatch(categories::get)
            ? table.finiteColumns(features, ones, budget)
            : Optional.empty();
    if (finite.isPresent()) {
      return finish(new RawFeatures(finite.get(), names, Map.of()), keptRows());
    }
    if (preparation.missing() == Missing.DROP) {
      Arrays.stream(features).forEach(column -> dropMissing(table, column));
    }
    int[] rows = keptRows();
    double[] entries = DataLimits.allocate(rows.length, features.length, budget);
    Map<Integer, Classes> labels = new HashMap<>();
    for (int at = 0; at < features.length; at++) {
      Classes classes = categories.get(features[at]) ? classes(table, features[at], rows) : null;
      if (classes != null) {
        labels.put(at, classes);
      }
      for (int i = 0; i < rows.length; i++) {
        Preparation.pollAt(i, 1, budget);
        entries[i * features.length + at] = feature(table, rows[i], features[at], classes);
      }
    }
    Matrix matrix = new DenseMatrix(rows.length, features.length, entries);
    return finish(new RawFeatures(matrix, names, labels), rows);
  }

  private void requireTargets(int rows) {
    if (target.cells().rows() != rows) {
      throw Refusal.ofArgument(
          "target",
          "there are " + rows + " rows of features but " + target.cells().rows() + " targets");
    }
    if (preparation.missing() != Missing.REFUSE) {
      dropMissing(target.cells(), target.column());
    }
  }

  private void dropMissing(Cells table, int column) {
    for (int row = 0; row < table.rows(); row++) {
      Preparation.pollAt(row, 1, budget);
      if (table.value(row, column) == null) {
        dropped.set(row);
      }
    }
  }

  private int[] keptRows() {
    int all = target.cells().rows();
    if (dropped.cardinality() == all) {
      throw all == 0
          ? new Refusal("a dataset needs at least one row and one feature")
          : Refusal.ofArgument(
              "missing",
              "every row has a missing value, so none is left",
              "leave out a column that is mostly empty with `features: [...]`");
    }
    return IntStream.range(0, all).filter(row -> !dropped.get(row)).toArray();
  }

  private double feature(Cells table, int row, int column, @Nullable Classes classes) {
    Object value = table.value(row, column);
    if (value == null) {
      if (preparation.missing() != Missing.MEAN) {
        throw table.unusable(row, column, MISSING_HINT);
      }
      return Double.NaN;
    }
    if (classes != null) {
      return classes.placeOf(value);
    }
    if (value instanceof String && isMostlyWords(table, column)) {
      throw table.unusable(
          row,
          column,
          "`categories: [\"" + table.name(column) + "\"]` turns the column into indicator columns",
          "or choose the columns to use with `features: [...]`");
    }
    return finiteNumber(table, row, column, value);
  }

  private static double finiteNumber(Cells table, int row, int column, Object value) {
    if (value instanceof String || Double.isInfinite(Classes.number(value))) {
      throw table.unusable(row, column);
    }
    return Classes.number(value);
  }

  /** A few words among numbers are more likely slips than labels. */
  private boolean isMostlyWords(Cells table, int column) {
    int lead = 0;
    for (int row = 0; row < table.rows(); row++) {
      Preparation.pollAt(row, 1, budget);
      Object value = table.value(row, column);
      lead += value == null ? 0 : value instanceof String ? 1 : -1;
    }
    return lead > 0;
  }

  private Classes classes(Cells table, int column, int[] rows) {
    Set<Object> labels = new HashSet<>();
    for (int i = 0; i < rows.length; i++) {
      Preparation.pollAt(i, 1, budget);
      labels.add(table.value(rows[i], column));
    }
    labels.remove(null);
    budget.reserve(Targets.BYTES_PER_CLASS * labels.size());
    return new Classes(labels);
  }

  private Targets targets(int[] rows) {
    Cells cells = target.cells();
    int column = target.column();
    boolean booleans = true;
    for (int row : rows) {
      Preparation.pollAt(row, 1, budget);
      Object value = cells.value(row, column);
      if (value == null) {
        throw cells.unusable(row, column, DROP_HINT);
      }
      booleans &= value instanceof Boolean;
    }
    Classes classes =
        booleans
            ? new Classes(List.of(false, true))
            : target.category() || isMostlyWords(cells, column)
                ? classes(cells, column, rows)
                : null;
    double[] values = DataLimits.allocate(rows.length, 1, budget);
    for (int i = 0; i < rows.length; i++) {
      Preparation.pollAt(i, 1, budget);
      Object value = Objects.requireNonNull(cells.value(rows[i], column));
      values[i] =
          classes == null ? finiteNumber(cells, rows[i], column, value) : classes.placeOf(value);
    }
    return classes == null
        ? Targets.of(values, target.name())
        : Targets.coded(values, target.name(), classes);
  }

  private Dataset finish(RawFeatures raw, int[] rows) {
    return training == null
        ? Dataset.prepare(raw, targets(rows), preparation, null, budget)
        : training.alike(raw, targets(rows), preparation.missing(), budget);
  }
}
