package dev.mom.sweep;

import dev.mom.Mom;
import dev.mom.Script;
import dev.mom.Value;
import dev.mom.setting.ParamSetting;
import dev.mom.setting.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** All combinations, numbered with the last param varying fastest. None is stored. */
final class Grid {
  static final int MOST_COMBINATIONS = 100_000_000;

  /** The params' values, and their cells in the order of the settings. */
  record Combination(Map<String, Value> values, List<String> cells) {}

  final List<String> names = new ArrayList<>();
  final int size;

  private final List<ParamValues> axes = new ArrayList<>();
  private final Mom mom;

  Grid(List<ParamSetting> settings, Script script, Mom mom) {
    this.mom = mom;
    long combinations = 1;
    for (ParamSetting setting : settings) {
      if (names.contains(setting.name())) {
        throw new UsageException(
            "there are two --set options for " + setting.name(),
            "give all its values in one, with commas between them");
      }
      ParamValues axis = new ParamValues(setting, script, mom);
      if (axis.name.equals(Columns.ERROR)) {
        throw new UsageException(
            "the results have a column `error` of their own", "give the param another name");
      }
      names.add(axis.name);
      axes.add(axis);
      if (axis.size() > MOST_COMBINATIONS / combinations) {
        throw new UsageException(
            String.format(Locale.ROOT, "the grid has over %,d combinations", MOST_COMBINATIONS),
            "split it into several sweeps");
      }
      combinations *= axis.size();
    }
    size = (int) combinations;
  }

  Combination at(int index) {
    Map<String, Value> values = new HashMap<>();
    List<String> cells = new ArrayList<>(axes.size());
    long stride = size;
    for (ParamValues axis : axes) {
      stride /= axis.size();
      int position = (int) (index / stride % axis.size());
      values.put(axis.name, axis.value(position));
      cells.add(axis.cell(position, mom));
    }
    return new Combination(values, cells);
  }

  String digest() {
    Digest digest = new Digest();
    axes.forEach(axis -> axis.addTo(digest));
    return digest.hex();
  }
}
