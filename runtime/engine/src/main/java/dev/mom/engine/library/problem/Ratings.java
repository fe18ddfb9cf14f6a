package dev.mom.engine.library.problem;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Observed ratings, with the users and the items each numbered in order of first appearance. */
final class Ratings {
  private static final List<String> ROLES = List.of("user", "item", "rating");

  final int[] users;
  final int[] items;
  final double[] values;

  /** Reads the user, the item or the rating of a row. */
  private interface Cells {
    Object get(int row, int role);
  }

  private Ratings(int size, Cells cells, Budget budget) {
    budget.reserve(8L * size);
    users = new int[size];
    items = new int[size];
    values = Values.numbers(size, budget);
    Map<Object, Integer> userNumbers = new HashMap<>();
    Map<Object, Integer> itemNumbers = new HashMap<>();
    for (int row = 0; row < size; row++) {
      if (row % 4096 == 0) {
        budget.poll();
      }
      users[row] = number(cells, row, 0, userNumbers);
      items[row] = number(cells, row, 1, itemNumbers);
      if (!(cells.get(row, 2) instanceof Double rating) || !Double.isFinite(rating)) {
        throw bad(cells, row, 2, "a finite number");
      }
      values[row] = rating;
    }
  }

  static Ratings of(Items rows, Budget budget) {
    if (rows instanceof Table table) {
      List<Items> columns = columns(table);
      return new Ratings(rows.size(), (row, role) -> columns.get(role).get(row), budget);
    }
    Cells cells =
        (row, role) -> {
          if (rows.get(row) instanceof Items triple && triple.size() == ROLES.size()) {
            return triple.get(role);
          }
          throw Refusal.ofArgument("ratings", "row " + row + " must be [user, item, rating]");
        };
    return new Ratings(rows.size(), cells, budget);
  }

  /** These ratings alone, with users and items by number. */
  Table table(Budget budget) {
    budget.reserve(2L * Double.BYTES * values.length);
    return new Table(ROLES, List.of(vector(users), vector(items), new Vector(values)));
  }

  private static Vector vector(int[] numbers) {
    return new Vector(Arrays.stream(numbers).asDoubleStream().toArray());
  }

  /** A role takes the column that is named for it, as in userId, or else the first one left. */
  private static List<Items> columns(Table table) {
    List<String> names = table.fieldNames();
    if (names.size() < ROLES.size()) {
      throw Refusal.ofArgument(
          "ratings",
          "the ratings need a user, an item and a rating, but have "
              + Wording.and(names)
              + " only");
    }
    List<String> stems =
        names.stream()
            .map(name -> name.toLowerCase(Locale.ROOT).replaceFirst("[_ ]?id$", ""))
            .toList();
    List<Integer> named = ROLES.stream().map(stems::indexOf).toList();
    List<Integer> left = new ArrayList<>(IntStream.range(0, names.size()).boxed().toList());
    left.removeAll(named);
    List<Items> columns = new ArrayList<>();
    for (int column : named) {
      columns.add(table.columns().get(column >= 0 ? column : left.remove(0)));
    }
    return columns;
  }

  private static int number(Cells cells, int row, int role, Map<Object, Integer> numbers) {
    Object id = cells.get(row, role);
    boolean plain =
        id instanceof Boolean
            || (id instanceof String text && !text.isEmpty())
            || (id instanceof Double number && !number.isNaN());
    if (!plain) {
      throw bad(cells, row, role, "a number or a name");
    }
    return numbers.computeIfAbsent(id, unused -> numbers.size());
  }

  private static Refusal bad(Cells cells, int row, int role, String wanted) {
    String got = Values.brief(cells.get(row, role));
    return Refusal.ofArgument(
        "ratings", "the " + ROLES.get(role) + " in row " + row + " is " + got + ", not " + wanted);
  }
}
