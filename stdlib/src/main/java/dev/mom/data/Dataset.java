package dev.mom.data;

import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.PermutationSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.jspecify.annotations.Nullable;

/**
 * Examples to learn from: a row of finite features and a finite target for each. It remembers its
 * raw features and how they were prepared, so that other data can be prepared alike. Immutable.
 */
public final class Dataset {
  private final Matrix features;
  private final List<String> columns;
  private final Targets targets;
  private final RawFeatures raw;
  private final Preparation preparation;
  private final @Nullable Scaling scaling;
  private double @Nullable [] truth;
  private @Nullable Boolean zeroBased;

  /** The two parts of a {@link #split}. */
  public record Split(Dataset train, Dataset test) {}

  /** A dataset whose columns are called x0, x1 and so on. Takes over the array. */
  public Dataset(Matrix features, double[] targets) {
    this(features, RawFeatures.of(features), Targets.of(targets), Preparation.NONE, null);
  }

  private Dataset(
      Matrix features,
      RawFeatures raw,
      Targets targets,
      Preparation preparation,
      @Nullable Scaling scaling) {
    targets.requireRows(features.rows());
    if (features.rows() == 0 || features.columns() == 0) {
      throw new Refusal("a dataset needs at least one row and one feature");
    }
    this.features = features;
    this.columns = preparation.names(raw.expandedNames());
    this.targets = targets;
    this.raw = raw;
    this.preparation = preparation;
    this.scaling = scaling;
  }

  /** Prepares raw features by the given statistics, or by their own if those are null. */
  static Dataset prepare(
      RawFeatures raw,
      Targets targets,
      Preparation preparation,
      @Nullable Scaling given,
      Budget budget) {
    RawFeatures numbers = raw.expanded(budget);
    Scaling scaling = given != null ? given : preparation.fit(numbers, budget);
    Matrix features = preparation.apply(numbers, scaling, budget);
    return new Dataset(features, raw, targets, preparation, scaling);
  }

  /** Dense or sparse, with an intercept's column of ones last, if there is one. */
  public Matrix features() {
    return features;
  }

  /**
   * The dataset's own array, which must not be changed. Words and booleans stand in it as their
   * places among the {@link #classes}.
   */
  public double[] targets() {
    return targets.values();
  }

  public List<String> columns() {
    return columns;
  }

  /** The distinct labels. The parts of a split have those of the whole. */
  public Classes classes(Budget budget) {
    return targets.classes(budget);
  }

  /** For each row, the place of its label among some classes. Refuses a label that has none. */
  public int[] labelsAmong(Classes classes, Budget budget) {
    return targets.placesAmong(classes, budget);
  }

  /** The targets as quantities to fit. Refuses words, whose places are no quantities. */
  public double[] numericTargets(Budget budget) {
    return targets.quantities(budget);
  }

  /** Whether the last feature is called `intercept` and holds only ones. */
  public boolean hasIntercept() {
    return columns.get(columns.size() - 1).equals(Preparation.INTERCEPT) && endsWithOnes();
  }

  /** Whether the last feature holds only ones, whatever its name. */
  public boolean endsWithOnes() {
    int last = features.columns() - 1;
    return IntStream.range(0, features.rows()).allMatch(row -> features.get(row, last) == 1);
  }

  /** What standardizing subtracts from each feature, and what stands for its missing values. */
  public Optional<double[]> means() {
    return Optional.ofNullable(scaling).map(Scaling::means);
  }

  /** What standardizing divides each feature by. */
  public Optional<double[]> scales() {
    return Optional.ofNullable(preparation.standardize() ? scaling : null).map(Scaling::scales);
  }

  public Preparation preparation() {
    return preparation;
  }

  /** The columns that the features were made from. */
  public RawFeatures raw() {
    return raw;
  }

  /** Whether the targets are words or booleans, or were declared to be labels. */
  public boolean hasLabels() {
    return targets.coded();
  }

  /** The table's column that the targets came from, if they did. */
  public Optional<String> targetName() {
    return Optional.ofNullable(targets.name());
  }

  /** This data, also standardized or with an intercept if it is not so already. */
  public Dataset preparedFurther(Preparation more, Budget budget) {
    Preparation both =
        new Preparation(
            preparation.standardize() || more.standardize(),
            preparation.intercept() || more.intercept(),
            preparation.missing());
    if (both.equals(preparation)) {
      return this;
    }
    return prepare(raw, targets, both, scaling, budget).indexedAs(this);
  }

  /** These examples with the columns, categories, classes and statistics of a training set. */
  public Dataset like(Dataset training, Budget budget) {
    return training.alike(raw, targets, preparation.missing(), budget).indexedAs(this);
  }

  Dataset alike(RawFeatures other, Targets otherTargets, Missing missing, Budget budget) {
    Preparation same = new Preparation(preparation.standardize(), preparation.intercept(), missing);
    Scaling statistics = scaling != null ? scaling : same.fit(raw.expanded(budget), budget);
    return prepare(
        other.alignedWith(raw, budget),
        otherTargets.like(targets, budget),
        same,
        statistics,
        budget);
  }

  /** This data as the weights of a model that was made on a training set must read it. */
  public Dataset forModelOf(Dataset training, Budget budget) {
    boolean bare = preparation.equals(Preparation.NONE) && !raw.isNamed();
    boolean sameWidth = features.columns() == training.features.columns();
    if (bare && sameWidth && training.preparation.standardize() && zeroBased == null) {
      throw Refusal.ofArgument(
          "data",
          "the training data is standardized, and this matrix may or may not be",
          "prepare the raw features with `dataset(features, targets, like: train)`");
    }
    boolean takenAsItIs = bare && sameWidth && !training.preparation.standardize();
    boolean preparedAlike =
        scaling == training.scaling
            && preparation.equals(training.preparation)
            && raw.hasColumnsOf(training.raw);
    return takenAsItIs || preparedAlike ? this : like(training, budget);
  }

  /**
   * Sets a random share of the rows aside, rounded up. Both parts keep the order of their rows, and
   * are prepared by the statistics of the training part.
   */
  public Split split(double testShare, long seed, Budget budget) {
    if (!(testShare > 0 && testShare < 1)) {
      throw Refusal.ofArgument(
          "test",
          "`test` is the test part's share of the rows, and must be above 0 and below 1",
          "neither part may be empty");
    }
    int rows = features.rows();
    // In decimals, as 0.07 * 100 is above 7 in doubles.
    BigDecimal exact = BigDecimal.valueOf(testShare).multiply(BigDecimal.valueOf(rows));
    int count = exact.setScale(0, RoundingMode.CEILING).intValueExact();
    if (count == rows) {
      throw Refusal.ofArgument(
          "test",
          "the training part would be empty: the test part takes "
              + rows
              + " of "
              + rows
              + " rows");
    }
    budget.reserve(2L * rows * Integer.BYTES);
    int[] order = PermutationSampler.natural(rows);
    PermutationSampler.shuffle(RandomSource.XO_SHI_RO_256_PP.create(seed), order);
    Dataset train = part(Arrays.copyOfRange(order, count, rows), null, budget);
    return new Split(train, part(Arrays.copyOf(order, count), train.scaling, budget));
  }

  private Dataset part(int[] rows, @Nullable Scaling statistics, Budget budget) {
    Arrays.sort(rows);
    return prepare(raw.rows(rows, budget), targets.rows(rows), preparation, statistics, budget)
        .indexedAs(this)
        .withTruth(truth);
  }

  /** Records how a LIBSVM file counts. Only for a dataset that has just been made. */
  public Dataset indexedFrom(int base) {
    zeroBased = base == 0;
    return this;
  }

  private Dataset indexedAs(Dataset source) {
    zeroBased = source.zeroBased;
    return this;
  }

  /** Whether the LIBSVM file's indices count from 0, or null if the data is not such a file's. */
  public @Nullable Boolean zeroBased() {
    return zeroBased;
  }

  /** Records the weights behind synthetic targets. Only for a dataset that has just been made. */
  Dataset withTruth(double @Nullable [] weights) {
    truth = weights;
    return this;
  }

  /** The weights that made synthetic targets, in an array that must not be changed. */
  public double @Nullable [] truth() {
    return truth;
  }

  public DatasetParts parts(Budget budget) {
    Map<Integer, List<Object>> categories = new TreeMap<>();
    raw.categories().forEach((column, classes) -> categories.put(column, classes.labels()));
    return new DatasetParts(
        raw.matrix(),
        raw.names().size(),
        raw.isNamed() ? raw.names() : List.of(),
        categories,
        targets.values(),
        targets.name(),
        targets.coded() ? classes(budget).labels() : List.of(),
        targets.coded() ? targets.values() : targets.whole(),
        preparation,
        scaling == null ? List.of() : scaling.arrays(),
        truth,
        zeroBased);
  }
}
