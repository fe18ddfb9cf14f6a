package dev.mom.engine.library.data;

import dev.mom.data.Dataset;
import dev.mom.data.DatasetParts;
import dev.mom.data.Missing;
import dev.mom.data.Preparation;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dataset is stored as its own numbers, so it needs neither the file nor the table that it came
 * from. Stored data holds the names of these fields.
 */
public final class DatasetRecipe {
  private DatasetRecipe() {}

  static Recipe of(Dataset data, Context context) {
    DatasetParts parts = data.parts(context);
    Map<String, Object> categories = new LinkedHashMap<>();
    parts.categories().forEach((at, labels) -> categories.put(at.toString(), Recipe.list(labels)));
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("raw", parts.raw());
    fields.put("width", parts.width());
    fields.put("names", Recipe.list(parts.names()));
    fields.put("categories", categories);
    fields.put("targets", parts.targets());
    fields.put("target_name", parts.targetName());
    fields.put("labels", Recipe.list(parts.labels()));
    fields.put("whole_targets", parts.wholeTargets());
    fields.put("standardize", parts.preparation().standardize());
    fields.put("intercept", parts.preparation().intercept());
    fields.put("missing", parts.preparation().missing().name());
    fields.put("scaling", Recipe.list(parts.scaling().stream().map(Vector::new).toList()));
    fields.put("truth", parts.truth());
    fields.put("zero_based", parts.zeroBased());
    return Recipe.of(Recipe.Form.DATASET, Values.of(fields, context));
  }

  public static Object restore(Recipe recipe, Context context) {
    RecordValue fields = recipe.part(0, RecordValue.class);
    Map<Integer, List<Object>> categories = new HashMap<>();
    fields
        .get("categories", RecordValue.class)
        .asMap()
        .forEach((at, labels) -> categories.put(Integer.valueOf(at), ((Items) labels).asList()));
    DatasetParts parts =
        new DatasetParts(
            fields.get("raw", MatrixValue.class).matrix(),
            fields.get("width", Double.class).intValue(),
            fields.get("names", Items.class).asList(String.class),
            categories,
            fields.get("targets", Vector.class).array(),
            fields.get("target_name") instanceof String name ? name : null,
            fields.get("labels", Items.class).asList(),
            fields.get("whole_targets", Vector.class).array(),
            new Preparation(
                fields.get("standardize", Boolean.class),
                fields.get("intercept", Boolean.class),
                Missing.valueOf(fields.get("missing", String.class))),
            fields.get("scaling", Items.class).asList(Vector.class).stream()
                .map(Vector::array)
                .toList(),
            fields.get("truth") instanceof Vector truth ? truth.array() : null,
            fields.get("zero_based") instanceof Boolean zeroBased ? zeroBased : null);
    return DatasetFields.value(parts.assemble(context));
  }
}
