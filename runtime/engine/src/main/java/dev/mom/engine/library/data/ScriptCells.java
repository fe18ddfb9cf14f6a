package dev.mom.engine.library.data;

import dev.mom.data.Cells;
import dev.mom.data.DatasetBuilder.Target;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a table that a script or a host has made. Both none and NaN are missing values.
 *
 * @param argument the argument of `dataset` that errors blame
 */
record ScriptCells(Table table, String argument) implements Cells {
  ScriptCells(Table table) {
    this(table, "data");
  }

  /** Targets that are given as a list, or as the only column of a table or a matrix. */
  static Target target(Items given, boolean labels, Budget budget) {
    Items list = given;
    if (given instanceof Table table && table.columns().size() == 1) {
      list = table.columns().get(0);
    } else if (given instanceof MatrixValue matrix && matrix.columns() == 1) {
      list = new Vector(matrix.entries(budget));
    }
    Table column = new Table(List.of("target"), List.of(list));
    return new Target(new ScriptCells(column, "target"), 0, null, labels);
  }

  @Override
  public int rows() {
    return table.size();
  }

  @Override
  public String name(int column) {
    return table.fieldNames().get(column);
  }

  @Override
  public @Nullable Object value(int row, int column) {
    Object cell = table.columns().get(column).get(row);
    if (cell == None.NONE || (cell instanceof Double number && number.isNaN())) {
      return null;
    }
    if (cell instanceof Double || cell instanceof Boolean || cell instanceof String) {
      return cell;
    }
    throw unusable(row, column);
  }

  @Override
  public Refusal unusable(int row, int column, String... hints) {
    Items cells = table.columns().get(column);
    try {
      // A column that was read from a file knows the line of its first bad cell.
      if (IntStream.range(0, row).allMatch(before -> cells.get(before) instanceof Double)) {
        ListValue.refuseBadCell(cells);
      }
    } catch (Refusal inFile) {
      return Refusal.ofArgument(argument, String.valueOf(inFile.getMessage()), hints);
    }
    String cell = Values.brief(cells.get(row));
    String place = argument.equals("target") ? "the targets" : "the column `" + name(column) + "`";
    return Refusal.ofArgument(
        argument, "row " + row + " of " + place + " is " + cell + ", not a finite number", hints);
  }
}
