package dev.mom.engine.library.data;

import dev.mom.data.Dataset;
import dev.mom.data.DatasetBuilder;
import dev.mom.data.Missing;
import dev.mom.data.Preparation;
import dev.mom.data.Synthetic;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes datasets, from the user's numbers or from a seed. */
public final class DatasetBuiltins {
  private static final String SEED = "The same seed gives the same data.";

  private static final Builtin DATASET =
      Builtin.named("dataset")
          .doc("Features and targets to fit. Sparse features stay sparse unless standardized.")
          .param("data", Kind.ANY, "A table, a matrix of features, or another dataset.")
          .reusedWith("data")
          .optional(
              "target",
              Kind.ANY,
              "The list of targets, or a table's column, by name or index. They may be words or booleans.")
          .optional(
              "features",
              Kind.LIST,
              "A table's columns, by name or index. Left out, all but the target.")
          .optional(
              "standardize",
              Kind.BOOLEAN,
              false,
              "Whether to give each feature mean 0 and population variance 1.")
          .optional("intercept", Kind.BOOLEAN, false, "Whether to add a last feature of ones.")
          .optional(
              "categories",
              Kind.LIST,
              "A table's columns that become one indicator column for each of their values.")
          .optional(
              "missing",
              Kind.STRING,
              "\"drop\" leaves out rows with missing values, and \"mean\" fills in a feature's mean.")
          .optional(
              "like",
              Kind.ANY,
              "A training set, whose columns, categories, classes, means and scales to use.")
          .returns(() -> DatasetFields.TYPE)
          .example("dataset([{y: 2, a: 1}, {y: 4, a: 3}], target: \"y\", intercept: true).dim", "2")
          .body(call -> DatasetFields.value(dataset(call)));

  private static final Builtin SPLIT =
      Builtin.named("split")
          .doc(
              "A dataset's rows, divided at random into `train` and `test`. Means and scales come"
                  + " from the training part alone.")
          .param("data", Kind.ANY, "A dataset.")
          .reusedWith("data")
          .optional("test", Kind.NUMBER, 0.2, "The test part's share of the rows, rounded up.")
          .optional("seed", Kind.INTEGER, 0, "The same seed gives the same parts.")
          .example("split(synthetic_regression(rows: 50, dim: 3), test: 0.2).train.rows", "40")
          .body(DatasetBuiltins::split);

  private static final Builtin REGRESSION =
      planted("synthetic_regression", "Random features X, and targets X @ truth plus noise.")
          .returns(() -> DatasetFields.TYPE)
          .example("synthetic_regression(rows: 50, dim: 3, kappa: 100).rows", "50")
          .body(call -> DatasetFields.value(regression(call)));

  private static final Builtin CLASSIFICATION =
      planted(
              "synthetic_classification",
              "Random features X, and labels +1 or -1: the signs of X @ truth plus noise.")
          .returns(() -> DatasetFields.TYPE)
          .example("max(synthetic_classification(rows: 50, dim: 3).targets)", "1")
          .body(call -> DatasetFields.value(Synthetic.labelled(regression(call))));

  private static final Builtin RATINGS =
      Builtin.named("synthetic_ratings")
          .doc("A table of user, item and rating: random entries of a low-rank matrix, plus noise.")
          .param("users", Kind.POSITIVE_COUNT, "How many users. They count from 0.")
          .reusedWith("users")
          .param("items", Kind.POSITIVE_COUNT, "How many items. They count from 0.")
          .param("count", Kind.POSITIVE_COUNT, "How many ratings. No user rates an item twice.")
          .optional(
              "rank",
              Kind.POSITIVE_COUNT,
              2,
              "The rank of the matrix, whose entries have variance 1.")
          .optional("noise", Kind.NUMBER, 0.1, "The standard deviation of the noise on a rating.")
          .optional("seed", Kind.INTEGER, 0, SEED)
          .example("len(synthetic_ratings(users: 20, items: 10, count: 80))", "80")
          .body(DatasetBuiltins::ratings);

  public static final List<Builtin> ALL =
      List.of(DATASET, SPLIT, REGRESSION, CLASSIFICATION, RATINGS);

  private DatasetBuiltins() {}

  private static Dataset dataset(Call call) {
    Dataset training = call.has("like") ? DatasetFields.argument(call, "like") : null;
    Preparation preparation = preparation(call, training);
    Object given = call.value("data");
    Object data = given instanceof ListValue ? asNumbers(given, call.budget()) : given;
    if (data instanceof Table table) {
      return TableDataset.of(table, preparation, training, call);
    }
    if (!(data instanceof MatrixValue)
        && !(data instanceof ObjectValue<?> object && object.content() instanceof Dataset)) {
      throw Refusal.ofArgument(
          "data", "`data` must be a table, a matrix or a dataset, but is " + Values.describe(data));
    }
    for (String option : List.of("features", "categories")) {
      if (call.has(option)) {
        throw Refusal.ofArgument(
            option, "`" + option + "` chooses among the columns of a table only");
      }
    }
    if (data instanceof MatrixValue matrix) {
      if (!(call.value("target") instanceof Items targets)) {
        throw Refusal.ofArgument(
            "target", "a matrix needs `target`, a list with an item for each row");
      }
      boolean labels = training != null && training.hasLabels();
      return new DatasetBuilder(
              ScriptCells.target(targets, labels, call.budget()),
              preparation,
              training,
              call.budget())
          .of(matrix.matrix());
    }
    if (call.has("target")) {
      throw Refusal.ofArgument("target", "a dataset has its targets already");
    }
    Dataset source = DatasetFields.argument(call, "data");
    return training == null
        ? source.preparedFurther(preparation, call.budget())
        : source.like(training, call.budget());
  }

  private static Preparation preparation(Call call, @Nullable Dataset training) {
    Preparation base = training == null ? Preparation.NONE : training.preparation();
    if (training != null) {
      boolean chooses = call.has("features") || call.has("categories");
      if ((chooses && training.raw().isNamed())
          || (call.flag("standardize") && !base.standardize())
          || (call.flag("intercept") && !base.intercept())) {
        throw Refusal.ofArgument(
            "like", "`like` already sets `features`, `categories`, `standardize` and `intercept`");
      }
    }
    return new Preparation(
        base.standardize() || call.flag("standardize"),
        base.intercept() || call.flag("intercept"),
        call.has("missing") ? missing(call.string("missing")) : base.missing());
  }

  private static Missing missing(String choice) {
    return switch (choice) {
      case "drop" -> Missing.DROP;
      case "mean" -> Missing.MEAN;
      default ->
          throw Refusal.ofArgument(
              "missing", "`missing` must be \"drop\" or \"mean\", but is " + Values.brief(choice));
    };
  }

  private static RecordValue split(Call call) {
    Dataset.Split parts =
        DatasetFields.argument(call, "data")
            .split(call.number("test"), call.integer("seed"), call.budget());
    return new RecordValue(
        List.of("train", "test"),
        new Object[] {DatasetFields.value(parts.train()), DatasetFields.value(parts.test())});
  }

  /** Rows as a matrix, with 1 for true, 0 for false and NaN for none. */
  private static Object asNumbers(Object data, Budget budget) {
    if (data == None.NONE) {
      return Double.NaN;
    }
    if (!(data instanceof ListValue list)) {
      return data instanceof Boolean truth ? (Object) (truth ? 1.0 : 0.0) : data;
    }
    List<Object> items = new ArrayList<>();
    for (Object item : list.asList()) {
      budget.poll();
      items.add(asNumbers(item, budget));
    }
    return Values.items(items, budget);
  }

  private static Builtin.Builder planted(String name, String doc) {
    return Builtin.named(name)
        .doc(doc)
        .param("rows", Kind.POSITIVE_COUNT, "How many examples.")
        .reusedWith("rows")
        .param("dim", Kind.POSITIVE_COUNT, "How many features.")
        .optional(
            "kappa",
            Kind.NUMBER,
            "The condition number of X'X / rows, whose eigenvalues are then log-spaced up to 1. Left out, X is standard normal.")
        .optional("noise", Kind.NUMBER, 0.1, "The standard deviation of the noise.")
        .optional(
            "nonzeros", Kind.POSITIVE_COUNT, "How many true weights are not zero. Left out, all.")
        .optional("seed", Kind.INTEGER, 0, SEED);
  }

  private static Synthetic generator(Call call) {
    return new Synthetic(call.integer("seed"), call.budget());
  }

  private static Dataset regression(Call call) {
    return generator(call)
        .regression(
            call.count("rows"),
            call.count("dim"),
            call.has("kappa") ? call.number("kappa") : null,
            call.number("noise"),
            call.count(call.has("nonzeros") ? "nonzeros" : "dim"));
  }

  private static Table ratings(Call call) {
    double[][] columns =
        generator(call)
            .ratings(
                call.count("users"),
                call.count("items"),
                call.count("count"),
                call.count("rank"),
                call.number("noise"));
    return new Table(
        List.of("user", "item", "rating"), Arrays.stream(columns).map(Vector::new).toList());
  }
}
