package dev.mom.engine.library.data;

import dev.mom.data.Dataset;
import dev.mom.data.Preparation;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Suggestions;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.linalg.DenseMatrix;
import dev.mom.work.Refusal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a dataset of the columns that a call of `dataset` chooses from a table. */
final class TableDataset {
  private static final int MOST_NAMES_SHOWN = 20;
  private static final int NO_COLUMN = -1;

  private TableDataset() {}

  static Dataset of(Table table, Preparation preparation, Call call) {
    List<String> names = table.fieldNames();
    if (!call.has("target")) {
      throw new Refusal(
          "a dataset from a table needs `target:`, the column to predict", listed(names));
    }
    int target = find(table, call.value("target"), "target");
    int[] features = features(table, target, call);
    if (table.source() instanceof CsvSource csv) {
      return csv.table().dataset(target, features, preparation, call.budget());
    }
    double[] targets = Values.numbers(table.size(), call.budget());
    copy(table, target, targets, 0, 1);
    return preparation.apply(gather(table, features, targets, call), call.budget());
  }

  /** A dataset whose targets are given apart from the table, one for each row. */
  static Dataset withTargets(Table table, double[] targets, Preparation preparation, Call call) {
    if (targets.length != table.size()) {
      throw Refusal.ofArgument(
          "target",
          "the table has " + table.size() + " rows, but there are " + targets.length + " targets");
    }
    if (!Arrays.stream(targets).allMatch(Double::isFinite)) {
      throw Refusal.ofArgument("target", "every target must be a finite number");
    }
    int[] features = features(table, NO_COLUMN, call);
    return preparation.apply(gather(table, features, targets, call), call.budget());
  }

  private static Dataset gather(Table table, int[] features, double[] targets, Call call) {
    double[] entries = Values.numbers((long) table.size() * features.length, call.budget());
    List<String> chosen = new ArrayList<>();
    for (int at = 0; at < features.length; at++) {
      call.budget().poll();
      copy(table, features[at], entries, at, features.length);
      chosen.add(table.fieldNames().get(features[at]));
    }
    DenseMatrix matrix = new DenseMatrix(table.size(), features.length, entries);
    return new Dataset(matrix, targets, chosen);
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

  private static void copy(Table table, int column, double[] into, int first, int stride) {
    Items cells = table.columns().get(column);
    for (int row = 0; row < cells.size(); row++) {
      Object cell =
          cells.get(row) instanceof Boolean truth ? (Object) (truth ? 1.0 : 0.0) : cells.get(row);
      if (!(cell instanceof Double value) || !Double.isFinite(value)) {
        throw Refusal.ofArgument(
            "data",
            "row "
                + row
                + " of the column `"
                + table.fieldNames().get(column)
                + "` is "
                + Values.brief(cell)
                + ", not a finite number");
      }
      into[first + row * stride] = value;
    }
  }
}
