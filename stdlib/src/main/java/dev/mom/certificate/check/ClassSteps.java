package dev.mom.certificate.check;

import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.OraclePoint;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The steps that a proof spans, on an unknown member of a class, and all that the class says of
 * them. States, answers and values are measured from rest. The free vectors are the oldest state,
 * each oracle's answer, and each error.
 *
 * <p>Each function value is replaced with the help of one fact that reads no other value. Free
 * number i is the slack of the fact that replaced value i, so no free number is negative.
 */
public final class ClassSteps {
  /** A search takes a time that grows as the cube of this, to about a minute. */
  public static final int MOST_FACTS = 320;

  /** In the place of a call's number, for x*. */
  public static final int MINIMIZER = -1;

  /** Stands as the source of the facts that bound errors. */
  static final ClassInequality ERROR_BOUND =
      new ClassInequality(Scope.POINTS, false, GramForm.ZERO);

  /** Where the steps begin, and what they are measured from. */
  public enum Origin {
    /** Any state. Points are measured from x*. */
    ANY_STATE,
    /** Any state. Points are measured from the oldest x, and no fact may read where x* is. */
    ANY_MINIMIZER,
    /** The state at rest at some x[0]. Points are measured from x*. */
    START
  }

  /** One inequality of a class at the points of calls a and b, or the bound on an error. */
  public record Fact(ClassInequality source, int a, int b, GramForm form) {
    public boolean isMatrixEntry() {
      return source.scope() == Scope.MATRIX;
    }
  }

  /** The facts from {@code first} on are the lower triangle of a semidefinite matrix, by rows. */
  public record MatrixFacts(int first, int size) {}

  private final ClassAssumptions setting;
  private final Origin origin;
  private final List<List<RationalVector>> states = new ArrayList<>();
  private final List<OraclePoint> points = new ArrayList<>();
  private final List<RationalVector> errors = new ArrayList<>();
  private final List<Integer> sources = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();
  private final Map<Integer, Fact> replacing = new HashMap<>();
  private final Map<Integer, GramForm> values = new HashMap<>();
  private final OraclePoint minimizer;

  public ClassSteps(ClassAssumptions setting, int periods, Origin origin, Budget budget) {
    this.setting = setting;
    this.origin = origin;
    Recurrence method = setting.method();
    RationalVector x = origin == Origin.ANY_MINIMIZER ? RationalVector.ZERO : fresh(MINIMIZER);
    List<RationalVector> state = new ArrayList<>(List.of(x));
    for (int i = 1; i < method.states(); i++) {
      RationalVector offset = origin == Origin.START ? RationalVector.ZERO : fresh(MINIMIZER);
      state.add(offset.plus(method.rest[i], x));
    }
    states.add(state);
    while (states.size() <= periods) {
      for (Rational[][] step : method.steps) {
        state = take(step, state);
      }
      states.add(state);
    }
    RationalVector zero = RationalVector.ZERO;
    minimizer =
        new OraclePoint(
            origin == Origin.ANY_MINIMIZER ? RationalVector.unit(vectors()) : zero, zero, zero);
    List<Fact> known = known(budget);
    IntStream.range(0, points.size()).forEach(call -> replaceValue(call, known));
    for (Fact fact : known) {
      RationalVector read = fact.form.values();
      if (IntStream.range(0, read.length()).allMatch(i -> !read.has(i) || values.containsKey(i))) {
        facts.add(new Fact(fact.source, fact.a, fact.b, withValuesReplaced(fact.form)));
      }
    }
  }

  private RationalVector fresh(int call) {
    sources.add(call);
    return RationalVector.unit(sources.size() - 1);
  }

  /** Adds the points of one step, and gives the next state. The point of prox reads its answer. */
  private List<RationalVector> take(Rational[][] step, List<RationalVector> state) {
    List<RationalVector> known = new ArrayList<>(state);
    for (int row = state.size(); row < step.length; row++) {
      int call = points.size();
      RationalVector answer = fresh(call);
      boolean noisy = setting.relativeError() > 0 && step[row][row].signum() == 0;
      errors.add(noisy ? fresh(call) : RationalVector.ZERO);
      known.add(answer.plus(errors.get(call)));
      points.add(new OraclePoint(combine(step[row], known), answer, RationalVector.unit(call)));
    }
    return IntStream.range(0, state.size()).mapToObj(i -> combine(step[i], known)).toList();
  }

  private static RationalVector combine(Rational[] weights, List<RationalVector> vectors) {
    return RationalVector.of(vectors.size(), i -> weights[i]).combine(vectors);
  }

  private List<Fact> known(Budget budget) {
    List<Fact> known = new ArrayList<>();
    for (int term = 0; term < setting.terms().size(); term++) {
      for (ClassInequality each :
          CenteredInequalities.of(setting.terms().get(term), setting.terms().size() > 1)) {
        budget.poll();
        addInstances(each, callsOf(term), known);
        requireFew(known);
      }
    }
    Rational delta = Rational.of(setting.relativeError());
    for (int call = 0; call < points.size(); call++) {
      if (!errors.get(call).isZero()) {
        GramForm room =
            GramForm.square(point(call).g().times(delta)).minus(GramForm.square(errors.get(call)));
        known.add(new Fact(ERROR_BOUND, call, call, room));
      }
    }
    requireFew(known);
    return known;
  }

  private static void requireFew(List<Fact> known) {
    if (known.size() > MOST_FACTS) {
      throw new Refusal(
          "a proof would need more than " + MOST_FACTS + " inequalities of the class",
          "take a smaller `memory`, a shorter period, or a class with fewer inequalities");
    }
  }

  private void addInstances(ClassInequality each, int[] calls, List<Fact> known) {
    boolean unordered = each.ignoresOrder() || isSymmetric(each);
    // A matrix must keep all its entries or none, and these could lose some.
    if (each.scope() == Scope.MATRIX
        && (origin == Origin.ANY_MINIMIZER || !each.form().values().isZero())) {
      return;
    }
    for (int a : calls) {
      for (int b : calls) {
        boolean holds =
            switch (each.scope()) {
              case POINTS -> a == b && a != MINIMIZER;
              case PAIRS -> unordered ? a > b : a != b;
              case MINIMIZER -> a != MINIMIZER && b == MINIMIZER;
              case MATRIX -> a >= b && b != MINIMIZER;
            };
        if (holds) {
          GramForm form = each.at(point(a), point(b), minimizer);
          if (each.scope() == Scope.MATRIX && a != b) {
            form = form.plus(each.at(point(b), point(a), minimizer));
          }
          if (form.row(vectors()).isZero()) {
            known.add(new Fact(each, a, b, withoutMinimizer(form)));
          }
        }
      }
    }
  }

  private static boolean isSymmetric(ClassInequality each) {
    return each.scope() == Scope.PAIRS
        && each.form().is(each.at(OraclePoint.placeholder(1), OraclePoint.placeholder(0)));
  }

  /** A form in which x* cancels may still mention it. */
  private GramForm withoutMinimizer(GramForm form) {
    return form.at(
        IntStream.rangeClosed(0, vectors())
            .mapToObj(i -> i < vectors() ? RationalVector.unit(i) : RationalVector.ZERO)
            .toList());
  }

  private OraclePoint point(int call) {
    return call == MINIMIZER ? minimizer : points.get(call);
  }

  /** It takes the first equation, or else the first lower bound, or else the first upper one. */
  private void replaceValue(int call, List<Fact> known) {
    known.stream()
        .filter(fact -> !fact.isMatrixEntry() && readsOnly(fact.form.values(), call))
        .min(
            Comparator.comparingInt(
                fact -> fact.source.isEquation() ? -2 : -fact.form.values().get(call).signum()))
        .ifPresent(
            fact -> {
              known.remove(fact);
              replacing.put(call, fact);
              GramForm slack = fact.source.isEquation() ? GramForm.ZERO : GramForm.value(call);
              Rational share = Rational.ONE.over(fact.form.values().get(call)).reduced();
              values.put(call, slack.minus(products(fact.form)).times(share));
            });
  }

  private static boolean readsOnly(RationalVector values, int call) {
    return values.length() == call + 1 && IntStream.range(0, call).noneMatch(values::has);
  }

  private static GramForm products(GramForm form) {
    return new GramForm(Rational.ZERO, RationalVector.ZERO, form.products());
  }

  private GramForm withValuesReplaced(GramForm form) {
    GramForm sum = products(form);
    for (int call = 0; call < form.values().length(); call++) {
      sum = sum.plus(value(call).times(form.values().get(call)));
    }
    return sum;
  }

  /** A value that the class does not bound is left out of every proof. */
  private GramForm value(int call) {
    return values.getOrDefault(call, GramForm.ZERO);
  }

  /** The number of free vectors. */
  public int vectors() {
    return sources.size();
  }

  /** The number of calls, which is also that of the free numbers. */
  public int calls() {
    return points.size();
  }

  /** The call whose answer or error a free vector is, or -1 for a part of the oldest state. */
  public int callOf(int vector) {
    return sources.get(vector);
  }

  /** Every fact that takes a multiplier. */
  public List<Fact> facts() {
    return facts;
  }

  public List<MatrixFacts> matrices() {
    List<MatrixFacts> matrices = new ArrayList<>();
    int first = 0;
    while (first < facts.size()) {
      Fact fact = facts.get(first);
      if (fact.isMatrixEntry()) {
        int size = callsOf(setting.method().term(fact.a)).length - 1;
        matrices.add(new MatrixFacts(first, size));
        first += size * (size + 1) / 2;
      } else {
        first++;
      }
    }
    return matrices;
  }

  /** The calls that ask a term, after x*. */
  private int[] callsOf(int term) {
    return IntStream.range(MINIMIZER, points.size())
        .filter(call -> call == MINIMIZER || setting.method().term(call) == term)
        .toArray();
  }

  /** The facts that replace the function values, by their calls. */
  public Map<Integer, Fact> replacing() {
    return replacing;
  }

  /** |x - x*|^2 at the oldest state. */
  public GramForm distanceSquared() {
    return GramForm.square(states.get(0).get(0));
  }

  /**
   * What the matrix of a Lyapunov function V acts on, now or one period later: the oldest state in
   * the given basis, and then the past answers and errors.
   *
   * @param basis acts on x and on the other states' offsets from rest at that x. Where no fact
   *     reads x*, it acts on the offsets alone.
   */
  public List<RationalVector> arguments(double[][] basis, int memory, int later) {
    List<RationalVector> state = states.get(later);
    List<RationalVector> offsets = new ArrayList<>();
    for (int i = origin == Origin.ANY_MINIMIZER ? 1 : 0; i < state.size(); i++) {
      Rational atRest = i == 0 ? Rational.ZERO : setting.method().rest[i];
      offsets.add(state.get(i).plus(atRest.negated(), state.get(0)));
    }
    List<RationalVector> arguments = new ArrayList<>();
    for (double[] row : basis) {
      if (basis.length != offsets.size() || row.length != offsets.size()) {
        throw new Refusal("the proof's `basis` has the wrong size");
      }
      arguments.add(combine(Rational.of(row), offsets));
    }
    for (int call : pastCalls(memory, later)) {
      arguments.add(points.get(call).g());
      if (!errors.get(call).isZero()) {
        arguments.add(errors.get(call));
      }
    }
    return arguments;
  }

  /** The function values that V reads, now or one period later. */
  public List<GramForm> pastValues(int memory, int later) {
    return IntStream.of(pastCalls(memory, later)).mapToObj(this::value).toList();
  }

  private int[] pastCalls(int memory, int later) {
    int calls = setting.method().calls();
    return IntStream.range(later * calls, (later + memory) * calls).toArray();
  }
}
