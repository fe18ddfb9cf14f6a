package dev.mom.engine.library.data;

import dev.mom.data.Cells;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A CSV file's table, opened from stored data. A dataset reads it as it would read the file. */
public final class StoredCsv implements Table.Source, Cells {
  private final Recipe recipe;
  private final Table all;
  private final ScriptCells cells;
  private final int rowLabels;
  private final Set<Object> missing;
  private final List<Set<Object>> unreadable;

  public StoredCsv(Recipe recipe) {
    this.recipe = recipe;
    all = Table.ofColumns(recipe.part(0, RecordValue.class));
    cells = new ScriptCells(all);
    rowLabels = recipe.part(1, Double.class).intValue();
    missing = Set.copyOf(recipe.part(2, Items.class).asList());
    unreadable =
        recipe.part(3, Items.class).asList(Items.class).stream()
            .map(words -> Set.copyOf(words.asList()))
            .toList();
  }

  @Override
  public List<String> names() {
    return all.fieldNames().subList(0, all.fieldNames().size() - rowLabels);
  }

  @Override
  public List<String> namesWithLabels() {
    return all.fieldNames();
  }

  @Override
  public int rows() {
    return all.size();
  }

  @Override
  public Object cell(int row, int column) {
    return column(column).get(row);
  }

  @Override
  public Items column(int column) {
    return all.columns().get(column);
  }

  @Override
  public Recipe recipe(Context context) {
    return recipe;
  }

  @Override
  public String name(int column) {
    return cells.name(column);
  }

  @Override
  public @Nullable Object value(int row, int column) {
    Object value = cells.value(row, column);
    if (value instanceof String && unreadable.get(column).contains(value)) {
      throw unusable(row, column);
    }
    return value instanceof String && missing.contains(value) ? null : value;
  }

  @Override
  public Refusal unusable(int row, int column, String... hints) {
    return cells.unusable(row, column, hints);
  }
}
