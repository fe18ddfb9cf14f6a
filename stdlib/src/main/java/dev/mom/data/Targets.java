package dev.mom.data;

import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to be predicted for each row.
 *
 * @param name the table's column that they came from, if they did
 * @param coded whether the values are places among the classes, and not the labels themselves
 * @param whole the values of all the data that these are a part of
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Targets(
    double[] values, @Nullable String name, boolean coded, double[] whole, Lazy<Classes> known) {
  /** What a class costs: its label, its text and its entry in a map. */
  static final long BYTES_PER_CLASS = 200;

  static Targets of(double[] numbers) {
    return of(numbers, null);
  }

  /** Numbers, whose classes are found only if a classifier asks for them. */
  static Targets of(double[] numbers, @Nullable String name) {
    return new Targets(
        numbers,
        name,
        false,
        numbers,
        new Lazy<>(
            budget -> {
              double[] distinct = Arrays.stream(numbers).distinct().toArray();
              budget.reserve(BYTES_PER_CLASS * distinct.length);
              return new Classes(Arrays.stream(distinct).boxed().toList());
            }));
  }

  static Targets coded(double[] places, @Nullable String name, Classes classes) {
    return new Targets(places, name, true, places, new Lazy<>(budget -> classes));
  }

  Classes classes(Budget budget) {
    return known.get(budget);
  }

  void requireRows(int rows) {
    if (rows != values.length) {
      throw Refusal.ofArgument(
          "target", "there are " + rows + " rows of features but " + values.length + " targets");
    }
  }

  /** Some rows' targets, with the classes of all. */
  Targets rows(int[] rows) {
    return new Targets(
        Arrays.stream(rows).mapToDouble(row -> values[row]).toArray(), name, coded, whole, known);
  }

  /** Booleans count as 0 and 1. */
  double[] quantities(Budget budget) {
    if (coded && !classes(budget).labels().equals(List.of(false, true))) {
      throw Refusal.ofArgument(
          "data",
          "the targets are labels (" + classes(budget) + "), not numbers to fit",
          "`logistic` and `softmax_regression` predict labels");
    }
    return values;
  }

  /** The same labels, numbered as a training set's are. */
  Targets like(Targets training, Budget budget) {
    if (!training.coded) {
      return this;
    }
    Classes classes = training.classes(budget);
    return coded(
        Arrays.stream(placesAmong(classes, budget)).asDoubleStream().toArray(), name, classes);
  }

  int[] placesAmong(Classes wanted, Budget budget) {
    budget.reserve((long) Integer.BYTES * values.length);
    int[] places = new int[values.length];
    for (int row = 0; row < places.length; row++) {
      Preparation.pollAt(row, 1, budget);
      Object label = coded ? classes(budget).labels().get((int) values[row]) : (Object) values[row];
      places[row] = wanted.placeOf(label);
      if (places[row] < 0) {
        throw Refusal.ofArgument(
            "data",
            "row "
                + row
                + " has the label `"
                + Classes.text(label)
                + "`, which the training data lacks",
            "its classes are " + wanted);
      }
    }
    return places;
  }
}
