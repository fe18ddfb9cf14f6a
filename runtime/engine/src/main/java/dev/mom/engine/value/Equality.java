package dev.mom.engine.value;

import dev.mom.work.Budget;
import java.util.List;

/** One comparison of two values. */
final class Equality {
  private final Object whole;
  private final Budget budget;
  private long compared;

  Equality(Object whole, Budget budget) {
    this.whole = whole;
    this.budget = budget;
  }

  boolean holds(Object a, Object b) {
    EntryCount.visit(++compared, whole, budget);
    if (a instanceof Double x) {
      return b instanceof Double y && x.doubleValue() == y.doubleValue();
    }
    if (a instanceof Items left && b instanceof Items right) {
      boolean same = left.size() == right.size();
      for (int i = 0; same && i < left.size(); i++) {
        same = holds(left.get(i), right.get(i));
      }
      return same;
    }
    if (a instanceof RecordValue left && b instanceof RecordValue right) {
      List<String> names = left.fieldNames();
      boolean same = right.hasFields(names);
      for (int i = 0; same && i < names.size(); i++) {
        same = holds(left.get(i), right.cell(names, i));
      }
      return same;
    }
    if (a instanceof TuningValue left && b instanceof TuningValue right) {
      return left.methodName().equals(right.methodName())
          && left.tuning().method() == right.tuning().method()
          && holds(left.arguments(), right.arguments());
    }
    return a.equals(b);
  }
}
