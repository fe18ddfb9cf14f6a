package dev.mom.analysis.linear;

import dev.mom.analysis.wide.WideMatrix;
import dev.mom.graph.Node;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.numbers.core.DD;
import org.apache.commons.numbers.fraction.BigFraction;

/** A tuning's coefficients step by step, with a proof that they stop changing. */
final class Timeline {
  /** More steps than any run takes. What is constant up to here counts as constant. */
  private static final long HORIZON = 1L << 40;

  /** What still changes after a billion steps is a schedule, not a warm-up. */
  private static final long LONGEST_WARM_UP = 1L << 30;

  /** Scalar sequences are followed one step at a time, so they get fewer. */
  private static final int LONGEST_RECURSION = 1 << 17;

  /** Bounds on min(0.999, k / (k + 3)) are sharp only over short ranges, and need this many. */
  private static final int MOST_RANGES = 1 << 18;

  private final LinearMethod method;
  private final Tuning tuning;
  private final Budget budget;
  private final List<double[]> schedules = new ArrayList<>();
  private final DD[] firstValues;
  private final long warmUp;
  private int ranges;

  Timeline(LinearMethod method, Tuning tuning, Budget budget) {
    this.method = method;
    this.tuning = tuning;
    this.budget = budget;
    firstValues = method.firstTape.values(tuning, 0, pastAt(0), budget);
    schedules.add(scheduleValues(firstValues, method.first));
    // A method that is not linear hears of that, whether or not it has a schedule too.
    step(0);
    warmUp = method.nextTape.isPolynomial() ? 0 : settle();
  }

  /** How many steps come before the coefficients are constant. */
  long warmUp() {
    return warmUp;
  }

  Step first() {
    return method.first.step(firstValues, tuning.method().name());
  }

  /** The step from k to k + 1. */
  Step step(long k) {
    DD[] values = method.nextTape.values(tuning, k, pastAt(k), budget);
    int firstCheck = values.length - method.checks.size();
    for (int i = 0; i < method.checks.size(); i++) {
      if (values[firstCheck + i].isZero()) {
        throw method.checks.get(i).failure().apply(k);
      }
    }
    return method.next.step(values, tuning.method().name());
  }

  /** The matrix a of the lasting step, from {@link Tape#nudgedValues}. */
  WideMatrix nudged() {
    return method.next.transition(
        method.nextTape.nudgedValues(tuning, warmUp, pastAt(warmUp), budget));
  }

  BigFraction[][] exactFirst() {
    return method.first.exact(method.firstTape.exactValues(tuning, 0, pastAt(0), budget));
  }

  BigFraction[][] exactStep(long k) {
    return method.next.exact(method.nextTape.exactValues(tuning, k, pastAt(k), budget));
  }

  private ToDoubleFunction<Node> pastAt(long k) {
    return past -> {
      long at = Math.max(0, Math.min(k - past.index(), schedules.size() - 1));
      return schedules.get((int) at)[method.schedules.indexOf(past.sequence())];
    };
  }

  private double[] scheduleValues(DD[] values, Equations before) {
    double[] rounded = new double[method.schedules.size()];
    for (int i = 0; i < rounded.length; i++) {
      rounded[i] = values[before.coefficients().size() + i].doubleValue();
    }
    return rounded;
  }

  private long settle() {
    if (method.schedules.isEmpty()) {
      return lastChange(0) + 1;
    }
    long earliest = 0;
    for (int k = 0; k < LONGEST_RECURSION; k++) {
      budget.poll();
      DD[] values = method.nextTape.values(tuning, k, pastAt(k), budget);
      schedules.add(scheduleValues(values, method.next));
      if (!Arrays.equals(schedules.get(k), schedules.get(k + 1))) {
        earliest = Math.max(earliest, k + 1L + method.scheduleLag);
      } else if (k >= earliest) {
        earliest = lastChange(k) + 1;
        if (earliest <= k) {
          return k;
        }
      }
    }
    throw neverConstant();
  }

  /** The last step from {@code from} on that differs from the final one, or -1. */
  private long lastChange(long from) {
    Interval[] last = bounds(HORIZON, HORIZON);
    if (!matches(bounds(LONGEST_WARM_UP, LONGEST_WARM_UP), last)) {
      throw neverConstant();
    }
    return lastChange(from, HORIZON, last);
  }

  private long lastChange(long from, long to, Interval[] last) {
    if (matches(bounds(from, to), last)) {
      return -1;
    }
    if (from == to && from < LONGEST_WARM_UP) {
      return from;
    }
    if (from == to || ++ranges > MOST_RANGES) {
      throw neverConstant();
    }
    budget.poll();
    long middle = Math.max(from, Math.min(to - 1, (long) Math.sqrt((double) from * to)));
    long later = lastChange(middle + 1, to, last);
    return later >= 0 ? later : lastChange(from, middle, last);
  }

  private Interval[] bounds(long from, long to) {
    return method.nextTape.bounds(tuning, new Interval(from, to), pastAt(from), budget);
  }

  private static boolean matches(Interval[] bounds, Interval[] last) {
    for (int i = 0; i < bounds.length; i++) {
      if (!bounds[i].isPoint() || bounds[i].low() != last[i].low()) {
        return false;
      }
    }
    return true;
  }

  private NotLinear neverConstant() {
    return new NotLinear(tuning.method().name(), "has coefficients that keep changing with k");
  }
}
