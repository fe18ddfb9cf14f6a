package dev.mom.engine.library.data;

import dev.mom.data.Cells;
import dev.mom.data.Dataset;
import dev.mom.data.DatasetBuilder;
import dev.mom.data.DatasetBuilder.Target;
import dev.mom.data.Preparation;
import dev.mom.data.RawFeatures;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Suggestions;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a dataset of the columns that a call of `dataset` chooses from a table. */
final class TableDataset {
  private static final int MOST_NAMES_SHOWN = 20;
  private static final int NO_COLUMN = -1;

  private TableDataset() {}

  /** With a training set, the columns are those that it was made from. */
  static Dataset of(Table table, Preparation preparation, @Nullable Dataset training, Call call) {
    Cells cells =
        table.source() instanceof CsvSource csv
            ? csv.table()
            : table.source() instanceof StoredCsv stored ? stored : new ScriptCells(table);
    int column = targetColumn(table, training, call);
    BitSet categories = new BitSet();
    int[] features;
    if (training != null && training.raw().isNamed()) {
      RawFeatures raw = training.raw();
      features = raw.names().stream().mapToInt(name -> find(table, name, "like")).toArray();
      raw.categories().keySet().forEach(at -> categories.set(features[at]));
    } else {
      features = features(table, column, call);
      for (String name : training == null ? table.categories() : List.<String>of()) {
        // Numbers stay numbers as targets: a classifier takes them as labels anyway.
        int at = table.fieldNames().indexOf(name);
        categories.set(at, at != column);
      }
    }
    if (call.has("categories")) {
      for (Object key : call.list("categories").asList()) {
        categories.set(find(table, key, "categories"));
      }
    }
    boolean labels =
        (training != null && training.hasLabels()) || (column >= 0 && categories.get(column));
    Target target =
        column == NO_COLUMN
            ? ScriptCells.target(call.list("target"), labels, call.budget())
            : new Target(cells, column, cells.name(column), labels);
    return new DatasetBuilder(target, preparation, training, call.budget())
        .of(cells, features, categories);
  }

  private static int targetColumn(Table table, @Nullable Dataset training, Call call) {
    if (call.has("target")) {
      Object key = call.value("target");
      return key instanceof Items ? NO_COLUMN : find(table, key, "target");
    }
    if (training != null && training.targetName().isPresent()) {
      return find(table, training.targetName().get(), "like");
    }
    throw new Refusal(
        "a dataset from a table needs `target:`, the column to predict",
        listed(table.fieldNames()));
  }

  private static int[] features(Table table, int target, Call call) {
    List<String> names = table.fieldNames();
    if (!call.has("features")) {
      return IntStream.range(0, names.size()).filter(column -> column != target).toArray();
    }
    Items wanted = call.list("features");
    BitSet taken = new BitSet();
    int[] features = new int[wanted.size()];
    for (int at = 0; at < features.length; at++) {
      call.budget().poll();
      features[at] = find(table, wanted.get(at), "features");
      if (features[at] == target || taken.get(features[at])) {
        String cause = features[at] == target ? "is the target" : "is chosen twice";
        throw Refusal.ofArgument(
            "features", "the column `" + namesWithLabels(table).get(features[at]) + "` " + cause);
      }
      taken.set(features[at]);
    }
    return features;
  }

  private static List<String> namesWithLabels(Table table) {
    Table.Source source = table.source();
    return source == null ? table.fieldNames() : source.namesWithLabels();
  }

  /** By index, by name, or by a name that differs from one column's in letter case only. */
  private static int find(Table table, Object key, String argument) {
    List<String> names = table.fieldNames();
    if (key instanceof Double index
        && Kind.INTEGER.accepts(index)
        && index >= -names.size()
        && index < names.size()) {
      return Math.floorMod(index.intValue(), names.size());
    }
    if (key instanceof String name) {
      int exact = namesWithLabels(table).indexOf(name);
      if (exact >= 0) {
        return exact;
      }
      String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
      int[] alike =
          IntStream.range(0, names.size())
              .filter(at -> names.get(at).equalsIgnoreCase(composed))
              .toArray();
      if (alike.length == 1) {
        return alike[0];
      }
    }
    List<String> hints = new ArrayList<>(List.of(listed(names)));
    String near = key instanceof String name ? Suggestions.nearest(name, names) : null;
    if (near != null) {
      hints.add(0, Suggestions.didYouMean(near));
    }
    throw Refusal.ofArgument(
        argument, "the table has no column " + Values.brief(key), hints.toArray(new String[0]));
  }

  private static String listed(List<String> names) {
    List<String> shown =
        new ArrayList<>(names.subList(0, Math.min(names.size(), MOST_NAMES_SHOWN)));
    if (shown.size() < names.size()) {
      shown.add((names.size() - shown.size()) + " more");
    }
    return "its columns are " + Wording.and(shown);
  }
}
