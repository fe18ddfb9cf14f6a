package dev.mom.engine.operation;

import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a list's items. It keeps numbers unboxed for as long as there are only numbers. */
public final class ListBuilder {
  private double[] numbers = new double[8];
  private int count;
  private @Nullable List<Object> mixed;

  public void add(Object item, Budget budget) {
    if (mixed == null && item instanceof Double number) {
      if (count == numbers.length) {
        double[] larger = Values.numbers(count + count / 2L, budget);
        System.arraycopy(numbers, 0, larger, 0, count);
        numbers = larger;
      }
      numbers[count++] = number;
      return;
    }
    budget.reserve(Values.ITEM_BYTES * (mixed == null ? count + 1L : 1));
    if (mixed == null) {
      mixed = new ArrayList<>(new Vector(Arrays.copyOf(numbers, count)).asList());
    }
    mixed.add(item);
  }

  /** The list, as {@link Values#list} makes it. */
  public Object finish(Budget budget) {
    return mixed == null ? new Vector(Arrays.copyOf(numbers, count)) : Values.list(mixed, budget);
  }

  /** Lets go of the items that are not numbers. */
  public void drop() {
    mixed = null;
  }
}
