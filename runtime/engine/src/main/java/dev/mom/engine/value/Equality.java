package dev.mom.engine.value;

import dev.mom.linalg.SparseMatrix;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One comparison of two values, and the hash code that goes with it. */
final class Equality {
  /** A hash code reaches the numbers of a wrapped tuning, or of an analysis of a tuning. */
  private static final int DEEPEST_HASHED = 6;

  /** A hash code reads this many items of a list, so that a long one costs no more. */
  private static final int MOST_HASHED = 4;

  private final Object whole;
  private final Context context;
  private long compared;

  /** The pairs whose recipes are being compared or were equal. Functions may call each other. */
  private @Nullable IdentityHashMap<Object, Set<Object>> assumed;

  /**
   * How many recipes are being compared. In one, NaN stands for a missing value, and equals NaN.
   */
  private int openRecipes;

  Equality(Object whole, Context context) {
    this.whole = whole;
    this.context = context;
  }

  boolean holds(Object a, Object b) {
    EntryCount.visit(++compared, whole, context);
    if (a instanceof Double x) {
      return b instanceof Double y && sameNumber(x, y);
    }
    if (a instanceof String) {
      return a.equals(b);
    }
    if (a instanceof Items left && b instanceof Items right) {
      return left.size() == right.size() && sameItems(left, right);
    }
    if (a instanceof RecordValue left && b instanceof RecordValue right) {
      List<String> names = left.fieldNames();
      boolean same = right.hasFields(names);
      for (int i = 0; same && i < names.size(); i++) {
        same = holds(left.get(i), right.cell(names, i));
      }
      return same;
    }
    if (a instanceof Storable left && b instanceof Storable right) {
      return a.getClass() == b.getClass() && sameRecipes(left, right);
    }
    return a.equals(b);
  }

  private boolean sameNumber(double x, double y) {
    return x == y || (openRecipes > 0 && Double.isNaN(x) && Double.isNaN(y));
  }

  private boolean sameItems(Items left, Items right) {
    if (left instanceof Vector x && right instanceof Vector y) {
      context.poll();
      int at = 0;
      while (at < x.size() && sameNumber(x.at(at), y.at(at))) {
        at++;
      }
      return at == x.size();
    }
    if (left instanceof MatrixValue x
        && right instanceof MatrixValue y
        && x.matrix() instanceof SparseMatrix first
        && y.matrix() instanceof SparseMatrix second) {
      return x.columns() == y.columns() && agrees(first, second) && agrees(second, first);
    }
    boolean same = true;
    for (int i = 0; same && i < left.size(); i++) {
      same = holds(left.get(i), right.get(i));
    }
    return same;
  }

  /** Whether each entry that one matrix stores is the other's too. */
  private boolean agrees(SparseMatrix stored, SparseMatrix other) {
    boolean[] same = {true};
    stored.forEachStored(
        context, (row, column, entry) -> same[0] &= sameNumber(entry, other.get(row, column)));
    return same[0];
  }

  @SuppressWarnings("ReferenceEquality") // A value without a recipe equals only itself.
  private boolean sameRecipes(Storable left, Storable right) {
    if (left == right || !assume(left, right)) {
      return true;
    }
    Recipe first = left.recipe(context);
    Recipe second = right.recipe(context);
    if (first == null || second == null || first.form() != second.form()) {
      return false;
    }
    openRecipes++;
    boolean same = holds(Recipe.list(first.parts()), Recipe.list(second.parts()));
    openRecipes--;
    return same;
  }

  /** Notes a pair, and says whether it is new. */
  private boolean assume(Object left, Object right) {
    if (assumed == null) {
      assumed = new IdentityHashMap<>();
    }
    return assumed
        .computeIfAbsent(left, key -> Collections.newSetFromMap(new IdentityHashMap<>()))
        .add(right);
  }

  static int hash(Object value, int depth, Context context) {
    int hash = 0;
    if (depth > DEEPEST_HASHED) {
      return hash;
    } else if (value instanceof Double number) {
      return Double.hashCode(number + 0.0); // Adding 0 turns -0 into 0.
    } else if (value instanceof String || value instanceof Boolean) {
      return value.hashCode();
    } else if (value instanceof Items items) {
      for (int i = 0; i < Math.min(items.size(), MOST_HASHED); i++) {
        hash = 31 * hash + hash(items.get(i), depth + 1, context);
      }
      return 31 * hash + items.size();
    } else if (value instanceof RecordValue record) {
      context.poll();
      // A sum, as the order of the fields does not count.
      for (int i = 0; i < record.fieldNames().size(); i++) {
        hash +=
            (record.fieldNames().get(i).hashCode() | 1) * hash(record.get(i), depth + 1, context);
      }
    } else if (value instanceof Storable made) {
      Recipe recipe = made.recipe(context);
      return recipe == null
          ? System.identityHashCode(value)
          : hash(Recipe.list(recipe.parts()), depth, context);
    }
    return hash;
  }
}
