package dev.mom.analysis.linear;

import dev.mom.graph.Node;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.core.DD;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The numbers in a tuning's equations at each step. Interval arithmetic over ranges of steps proves
 * where they stay the same.
 */
final class Coefficients {
  /** More steps than any run takes. What is constant up to here counts as constant. */
  private static final long LAST_STEP = 1L << 40;

  /** What still changes after a billion steps is a schedule, not a warm-up. */
  private static final long LONGEST_WARM_UP = 1L << 30;

  /** A scalar sequence is followed one change at a time, so it gets fewer changes than that. */
  private static final int MOST_SCALAR_CHANGES = 1 << 17;

  /** Bounds on min(0.999, k / (k + 3)) are sharp only over short ranges, and need this many. */
  private static final int MOST_RANGES = 1 << 18;

  /** Enough for a counter of a method's own to come round, and cheap where none ever does. */
  private static final int SCALAR_STEPS_WATCHED = 256;

  private static final long NEVER = Long.MAX_VALUE;

  private final LinearMethod method;
  private final Tuning tuning;
  private final DD[] first;
  private final Scalars start;
  private volatile Scalars latest;
  private volatile long constantFrom;
  private final Lazy<Optional<Repetition>> repetition = new Lazy<>(this::findRepetition);

  /** The method's scalar sequences, such as FISTA's t, at one step and those just before it. */
  private final class Scalars {
    final long step;
    final double[][] byLag;

    Scalars(long step, double[][] byLag) {
      this.step = step;
      this.byLag = byLag;
    }

    double value(Node past) {
      return byLag[past.index()][method.scalars.indexOf(past.sequence())];
    }

    Interval bounds(Node past) {
      return Interval.of(value(past));
    }

    Scalars next(Budget budget) {
      double[][] shifted = new double[byLag.length][];
      System.arraycopy(byLag, 0, shifted, 1, byLag.length - 1);
      shifted[0] =
          scalarsIn(method.nextTape.values(tuning, step, this::value, budget), method.next);
      return new Scalars(step + 1, shifted);
    }

    /** The last step that surely has these values, given the next step's. */
    long lastEqual(Scalars next, Budget budget) {
      return Arrays.deepEquals(byLag, next.byLag)
          ? endOfEqual(step, this::bounds, Coefficients.this::isScalarUpdate, budget)
          : step;
    }
  }

  Coefficients(LinearMethod method, Tuning tuning, Budget budget) {
    this.method = method;
    this.tuning = tuning;
    first = method.firstTape.values(tuning, 0, past -> Double.NaN, budget);
    // Before step 0, a sequence repeats its first value.
    double[][] byLag = new double[method.scalarLag + 1][];
    Arrays.fill(byLag, scalarsIn(first, method.first));
    start = new Scalars(0, byLag);
    latest = start;
    constantFrom = method.isConstant ? 0 : NEVER;
  }

  DD[] first() {
    return first;
  }

  /** Fails as a run would, if an {@code assert} of the method does not hold at step k. */
  DD[] at(long k, Budget budget) {
    DD[] values = method.nextTape.values(tuning, k, scalarsAt(k, budget)::value, budget);
    int firstCheck = values.length - method.checks.size();
    for (int i = 0; i < method.checks.size(); i++) {
      if (values[firstCheck + i].isZero()) {
        throw method.checks.get(i).failure().apply(k);
      }
    }
    return values;
  }

  DD[] perturbedAt(long k, Budget budget) {
    return method.nextTape.perturbedValues(tuning, k, scalarsAt(k, budget)::value, budget);
  }

  BigFraction[] exactFirst(Budget budget) {
    return method.firstTape.exactValues(tuning, 0, start::value, budget);
  }

  BigFraction[] exactAt(long k, Budget budget) {
    return method.nextTape.exactValues(tuning, k, scalarsAt(k, budget)::value, budget);
  }

  private double[] scalarsIn(DD[] outputs, SymbolicStep equations) {
    double[] rounded = new double[method.scalars.size()];
    Arrays.setAll(rounded, i -> outputs[equations.coefficients().size() + i].doubleValue());
    return rounded;
  }

  /** Whether an output of the method's tape is a scalar sequence's next value. */
  private boolean isScalarUpdate(int output) {
    int place = output - method.next.coefficients().size();
    return place >= 0 && place < method.scalars.size();
  }

  private boolean isCoefficientOrCheck(int output) {
    return !isScalarUpdate(output);
  }

  private Scalars scalarsAt(long k, Budget budget) {
    if (method.scalars.isEmpty()) {
      return start;
    }
    Scalars known = latest;
    Scalars scalars = known.step <= k ? known : start;
    while (scalars.step < k) {
      budget.poll();
      Scalars next = scalars.next(budget);
      long equal = next.step == k ? k : Math.min(k, scalars.lastEqual(next, budget));
      scalars = equal > next.step ? new Scalars(equal, next.byLag) : next;
    }
    latest = scalars;
    return scalars;
  }

  /** See {@link LinearForm#nextChange}. */
  long nextChange(long k, Budget budget) {
    if (k >= constantFrom) {
      return NEVER;
    }
    long end = endOfEqual(k, past -> Interval.UNKNOWN, this::isCoefficientOrCheck, budget);
    if (end == NEVER || method.scalars.isEmpty()) {
      return end;
    }
    Scalars scalars = scalarsAt(k, budget);
    long given = endOfEqual(k, scalars::bounds, output -> true, budget);
    return given > end && scalars.lastEqual(scalars.next(budget), budget) > k ? given : end;
  }

  /** The end of a range of steps from k on over which some outputs keep their values. */
  private long endOfEqual(
      long k, Function<Node, Interval> scalars, IntPredicate outputs, Budget budget) {
    long length = 1;
    while (k + length < LAST_STEP && arePoints(bounds(k, k + length, scalars, budget), outputs)) {
      if (length == 1 && arePoints(bounds(k, LAST_STEP, scalars, budget), outputs)) {
        return NEVER;
      }
      length *= 2;
    }
    return k + length / 2 + 1;
  }

  /** See {@link LinearForm#constantFrom}. */
  long constantFrom(Budget budget) {
    if (constantFrom == NEVER) {
      constantFrom = findConstantFrom(budget);
    }
    return constantFrom;
  }

  /** See {@link LinearForm#repetition}. */
  Optional<Repetition> repetition(Budget budget) {
    return constantFrom == 0 ? Optional.empty() : repetition.get(budget);
  }

  private Optional<Repetition> findRepetition(Budget budget) {
    int period = periodFrom(LONGEST_WARM_UP, budget);
    if (period == 0 || (period == 1 && endsConstant(budget))) {
      return Optional.empty();
    }
    long from = 0;
    for (long late = LONGEST_WARM_UP; from < late; ) {
      long middle = from == 0 ? 0 : (from + late) / 2;
      int found = periodFrom(middle, budget);
      if (found > 0 && period % found == 0) {
        late = middle;
      } else {
        from = middle + 1;
      }
    }
    return withScalars(new Repetition(from, period), budget).map(found -> shortest(found, budget));
  }

  /** Whether the late coefficients are constant whatever the scalar sequences do, as in OGM. */
  private boolean endsConstant(Budget budget) {
    Interval[] late = bounds(LONGEST_WARM_UP, LAST_STEP, past -> Interval.UNKNOWN, budget);
    return arePoints(late, this::isCoefficientOrCheck);
  }

  private int periodFrom(long step, Budget budget) {
    return method.nextTape.period(tuning, new Interval(step, LAST_STEP), budget);
  }

  /** Follows the scalar sequences until they are where they were a whole number of periods ago. */
  private Optional<Repetition> withScalars(Repetition formulas, Budget budget) {
    if (method.scalars.isEmpty()) {
      return Optional.of(formulas);
    }
    if (formulas.from() > MOST_SCALAR_CHANGES) {
      return Optional.empty();
    }
    Map<String, Long> seen = new HashMap<>();
    long last = formulas.from() + Math.max(SCALAR_STEPS_WATCHED, 3 * formulas.period());
    Scalars scalars = scalarsAt(formulas.from(), budget);
    for (long k = formulas.from(); k <= last; k++, scalars = scalars.next(budget)) {
      budget.poll();
      if ((k - formulas.from()) % formulas.period() == 0) {
        Long before = seen.put(Arrays.deepToString(scalars.byLag), k);
        if (before != null) {
          return Optional.of(new Repetition(before, (int) (k - before)));
        }
      }
    }
    return Optional.empty();
  }

  /** The values may repeat sooner, and from an earlier step, than the formulas show. */
  private Repetition shortest(Repetition known, Budget budget) {
    int whole = known.period();
    long earliest = Math.max(0, known.from() - whole);
    List<List<DD>> values = new ArrayList<>();
    for (long k = earliest; k < known.from() + whole; k++) {
      budget.poll();
      values.add(List.of(at(k, budget)).subList(0, method.next.coefficients().size()));
    }
    int from = values.size() - whole;
    int period = 1;
    while (whole % period != 0
        || !values
            .subList(from + period, from + whole)
            .equals(values.subList(from, from + whole - period))) {
      period++;
    }
    while (from > 0 && values.get(from - 1).equals(values.get(from - 1 + period))) {
      from--;
    }
    return new Repetition(earliest + from, period);
  }

  private long findConstantFrom(Budget budget) {
    Repetition repeating = repetition(budget).orElse(null);
    if (repeating != null && repeating.period() > 1) {
      throw NotLinear.repeating(tuning.method().name(), repeating.period());
    }
    // Bounds over ranges of steps cannot show that a list of equal values, or of one, is constant.
    return repeating != null
            && (method.scalars.isEmpty() || periodFrom(LONGEST_WARM_UP, budget) > 1)
        ? repeating.from()
        : findLastChange(budget);
  }

  private long findLastChange(Budget budget) {
    if (method.scalars.isEmpty() || endsConstant(budget)) {
      return new LastChange(past -> Interval.UNKNOWN, budget).from(0) + 1;
    }
    Scalars scalars = start;
    for (int i = 0; i < MOST_SCALAR_CHANGES && scalars.step < LONGEST_WARM_UP; i++) {
      budget.poll();
      Scalars next = scalars.next(budget);
      long equal = scalars.lastEqual(next, budget);
      if (equal == NEVER) {
        return Math.max(
            scalars.step, new LastChange(scalars::bounds, budget).from(scalars.step) + 1);
      }
      scalars = equal > next.step ? new Scalars(equal, next.byLag) : next;
    }
    // The scalar sequences may go round while the coefficients stay the same.
    return repetition(budget).orElseThrow(this::neverConstant).from();
  }

  /** A search by bisection for the last step that differs from the final one. */
  private final class LastChange {
    private final Function<Node, Interval> scalars;
    private final Budget budget;
    private final Interval[] last;
    private int ranges;

    LastChange(Function<Node, Interval> scalars, Budget budget) {
      this.scalars = scalars;
      this.budget = budget;
      last = bounds(LAST_STEP, LAST_STEP, scalars, budget);
    }

    /** Gives -1 if no step from this one on differs. */
    long from(long step) {
      if (!areFinal(LONGEST_WARM_UP, LONGEST_WARM_UP)) {
        throw neverConstant();
      }
      return between(step, LAST_STEP);
    }

    private long between(long from, long to) {
      if (areFinal(from, to)) {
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
      long later = between(middle + 1, to);
      return later >= 0 ? later : between(from, middle);
    }

    private boolean areFinal(long from, long to) {
      Interval[] bounds = bounds(from, to, scalars, budget);
      for (int i = 0; i < bounds.length; i++) {
        if (isCoefficientOrCheck(i) && !(bounds[i].isPoint() && bounds[i].low() == last[i].low())) {
          return false;
        }
      }
      return true;
    }
  }

  private Interval[] bounds(long from, long to, Function<Node, Interval> scalars, Budget budget) {
    return method.nextTape.bounds(tuning, new Interval(from, to), scalars, budget);
  }

  private static boolean arePoints(Interval[] bounds, IntPredicate outputs) {
    for (int i = 0; i < bounds.length; i++) {
      if (outputs.test(i) && !bounds[i].isPoint()) {
        return false;
      }
    }
    return true;
  }

  private NotLinear neverConstant() {
    return NotLinear.inTheLongRun(
        tuning.method().name(),
        method.nextTape.callsForeignCode()
            ? "has a schedule that can only be called step by step, so its long run is not known"
            : "has coefficients that keep changing with k");
  }
}
