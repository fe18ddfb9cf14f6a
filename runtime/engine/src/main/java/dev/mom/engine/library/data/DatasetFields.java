package dev.mom.engine.library.data;

import dev.mom.data.Dataset;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;

/** The value that scripts see for a dataset. */
public final class DatasetFields {
  static final ObjectType<Dataset> TYPE =
      new ObjectType<Dataset>("dataset")
          .storedAs(DatasetRecipe::of)
          .field("rows", "The number of examples.", (data, context) -> data.features().rows())
          .asCount()
          .field("dim", "The number of features.", (data, context) -> data.features().columns())
          .asCount()
          .costlyField(
              "columns",
              "The features' names.",
              (data, context) -> {
                context.reserve(3 * Values.ITEM_BYTES * data.columns().size());
                return data.columns();
              })
          .costlyField(
              "features",
              "A matrix with a row for each example.",
              (data, context) -> data.features())
          .costlyField(
              "targets",
              "The number to predict for each row. A word or a boolean is its place in `classes`.",
              (data, context) -> data.targets())
          .costlyField(
              "classes",
              "The distinct targets, in sorted order.",
              (data, context) -> data.classes(context).labels())
          .costlyField(
              "means",
              "Each feature's mean, as `standardize` and `missing: \"mean\"` use it, or none.",
              (data, context) -> data.means())
          .costlyField(
              "scales",
              "What `standardize` divides each feature by, or none.",
              (data, context) -> data.scales())
          .costlyField(
              "truth",
              "The weights behind synthetic data, or none.",
              (data, context) -> data.truth());

  private DatasetFields() {}

  static ObjectValue<Dataset> value(Dataset data) {
    return TYPE.of(data);
  }

  /** The argument, which must be a dataset. */
  public static Dataset argument(Call call, String name) {
    if (call.value(name) instanceof ObjectValue<?> object
        && object.content() instanceof Dataset data) {
      return data;
    }
    throw Refusal.ofArgument(
        name,
        "`" + name + "` must be a dataset, but is " + Values.describe(call.value(name)),
        "make one with `dataset(table, target: \"y\")` or `dataset(matrix, targets)`");
  }
}
