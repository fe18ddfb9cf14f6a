package dev.mom.engine.operation;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;

/** Takes some of a list's items, without leaving the form in which they are stored. */
public final class ItemSelection {
  /**
   * Reading cell by cell is quicker than copying columns if at most one row in this many is picked.
   */
  private static final int FEW = 4;

  /** So many positions, a step apart. */
  public record Progression(int first, long step, int count) {
    public int[] positions(Budget budget) {
      budget.reserve((long) Integer.BYTES * count);
      int[] positions = new int[count];
      for (int i = 0; i < count; i++) {
        positions[i] = at(i);
      }
      return positions;
    }

    private int at(int index) {
      return first + index * (int) step;
    }
  }

  private ItemSelection() {}

  /** The items at evenly spaced positions. */
  public static Items of(Items list, Progression positions, Budget budget) {
    if (!(list instanceof Vector vector)) {
      return of(list, positions.positions(budget), budget);
    }
    int count = positions.count();
    if (positions.step() == 1) {
      budget.reserve((long) Double.BYTES * count + Values.ITEM_BYTES);
      return vector.slice(positions.first(), positions.first() + count);
    }
    double[] entries = Values.numbers(count, budget);
    for (int i = 0; i < count; i++) {
      entries[i] = vector.at(positions.at(i));
    }
    return new Vector(entries);
  }

  /** The items at these positions, which may repeat. */
  public static Items of(Items list, int[] positions, Budget budget) {
    if (list instanceof Vector vector) {
      double[] entries = Values.numbers(positions.length, budget);
      for (int i = 0; i < entries.length; i++) {
        entries[i] = vector.at(positions[i]);
      }
      return new Vector(entries);
    }
    if (list instanceof Table table) {
      List<Items> columns = new ArrayList<>();
      // Asking a source for a column copies all of it.
      Table.Source cells = positions.length <= table.size() / FEW ? table.source() : null;
      for (int column = 0; column < table.fieldNames().size(); column++) {
        budget.poll();
        columns.add(
            cells == null
                ? of(table.columns().get(column), positions, budget)
                : cellsOf(cells, column, positions, budget));
      }
      return new Table(table.fieldNames(), columns);
    }
    if (list instanceof MatrixValue matrix && positions.length > 0) {
      return matrix.matrix() instanceof SparseMatrix sparse
          ? sparseRows(sparse, positions, budget)
          : denseRows(matrix, positions, budget);
    }
    budget.reserve(Values.ITEM_BYTES * positions.length);
    List<Object> items = new ArrayList<>(positions.length);
    for (int at : positions) {
      items.add(list.get(at));
    }
    return Values.items(items, budget);
  }

  private static Items cellsOf(Table.Source source, int column, int[] rows, Budget budget) {
    List<Object> cells = new ArrayList<>(rows.length);
    for (int row : rows) {
      cells.add(source.cell(row, column));
    }
    return Values.items(cells, budget);
  }

  private static Items denseRows(MatrixValue matrix, int[] rows, Budget budget) {
    int width = matrix.columns();
    double[] all = matrix.entries(budget);
    double[] entries = Values.numbers((long) rows.length * width, budget);
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(all, rows[i] * width, entries, i * width, width);
    }
    return MatrixValue.dense(rows.length, width, entries);
  }

  private static Items sparseRows(SparseMatrix matrix, int[] rows, Budget budget) {
    int[] from = matrix.rowStarts();
    int[] starts = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      starts[i + 1] = Values.size((long) starts[i] + from[rows[i] + 1] - from[rows[i]]);
    }
    double[] entries = Values.numbers(starts[rows.length], budget);
    budget.reserve((long) Integer.BYTES * entries.length);
    int[] columns = new int[entries.length];
    for (int i = 0; i < rows.length; i++) {
      int count = starts[i + 1] - starts[i];
      System.arraycopy(matrix.entries(), from[rows[i]], entries, starts[i], count);
      System.arraycopy(matrix.columnIndices(), from[rows[i]], columns, starts[i], count);
    }
    return new MatrixValue(new SparseMatrix(matrix.columns(), starts, columns, entries));
  }
}
