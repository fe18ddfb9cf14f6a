package dev.mom.certificate.check.guarantee;

import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.check.guarantee.Premise.Source;
import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.OraclePoint;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What a guarantee is about, and every {@link Premise} that its proof may use.
 *
 * <p>The premises are stated in other free vectors than the path's: each is the difference between
 * one of the path's and the value that it has at rest, such as x[0] - x*. That loses nothing, as
 * the path's can be found from them. But where a worst case can be moved without limit, it now
 * moves along one free vector, whose row a proof can make vanish.
 */
public final class GuaranteeClaim {
  private final OraclePath path;
  private final List<List<RationalVector>> runs;
  private final PathMeasure of;
  private final PathMeasure given;
  private final List<RationalVector> basis = new ArrayList<>();
  private final Map<Integer, OraclePoint> answers = new HashMap<>();

  /** Takes over a path that is complete, and each run's iterates. */
  public GuaranteeClaim(
      OraclePath path, List<List<RationalVector>> runs, PathMeasure of, PathMeasure given) {
    this.path = path;
    this.runs = runs;
    this.of = of;
    this.given = given;
    boolean tilts = path.terms().stream().anyMatch(FunctionClass::allowsLinearTerms);
    for (int i = 0; i < path.size(); i++) {
      basis.add(RationalVector.unit(i).plus(atRest(i, tilts)));
    }
    for (int i = 0; i < path.size(); i++) {
      if (path.get(i).origin() == Origin.ANSWER) {
        OraclePoint point = path.answer(i);
        answers.put(
            i, new OraclePoint(point.x().combine(basis), point.g().combine(basis), point.f()));
      }
    }
  }

  /** It reads only earlier vectors, so the change of variables can be undone. */
  private RationalVector atRest(int index, boolean tilts) {
    FreeVector vector = path.get(index);
    if (vector.twin() != OraclePath.NONE) {
      return basis.get(vector.twin());
    } else if (vector.origin() == Origin.START) {
      return centreOfGiven(index).orElse(tilts ? startAtRest() : OraclePath.MINIMIZER);
    } else if (vector.origin() == Origin.OFFSET) {
      return centreOfGiven(index).orElse(RationalVector.ZERO);
    } else if (!tilts || index < path.hidden() || vector.origin() != Origin.ANSWER) {
      return RationalVector.ZERO;
    }
    // Projecting the start undoes no slope, and later projections do. Stating each by where it
    // lands covers both. It divides by the step sizes, which slows the check, so others do without.
    return projects(index) && firstAnswer().stream().anyMatch(this::projects)
        ? zeroOf(vector.point().minus(OraclePath.MINIMIZER), index)
        : slope(vector.term());
  }

  private boolean projects(int answer) {
    FreeVector vector = path.get(answer);
    return vector.point().has(answer) && !path.terms().get(vector.term()).finite();
  }

  private OptionalInt firstAnswer() {
    return IntStream.range(path.hidden(), path.size())
        .filter(i -> path.get(i).origin() == Origin.ANSWER)
        .findFirst();
  }

  /** The value at which a length that {@code given} bounds is 0, if one ends with this vector. */
  private Optional<RationalVector> centreOfGiven(int index) {
    return given.forms().stream()
        .flatMap(form -> form.products().stream())
        .map(DotProduct::left)
        .filter(each -> each.has(index))
        .filter(each -> IntStream.range(index + 1, each.length()).noneMatch(each::has))
        .findFirst()
        .map(each -> zeroOf(each, index));
  }

  /** The value of a combination's last vector that makes it 0. */
  private RationalVector zeroOf(RationalVector combination, int last) {
    Rational weight = combination.get(last).negated();
    return RationalVector.of(last, combination::get)
        .combine(basis)
        .map(entry -> entry.over(weight).reduced());
  }

  /** The start from which the first call is at x*. If that is of prox, it lies a step away. */
  private RationalVector startAtRest() {
    OptionalInt index = firstAnswer();
    if (index.isEmpty()) {
      return OraclePath.MINIMIZER;
    }
    FreeVector first = path.get(index.getAsInt());
    Rational step = first.point().get(index.getAsInt()).negated();
    return OraclePath.MINIMIZER.plus(step, slope(first.term()));
  }

  private RationalVector slope(int term) {
    return path.answer(OraclePath.atMinimizer(term)).g();
  }

  public OraclePath path() {
    return path;
  }

  public List<List<RationalVector>> runs() {
    return runs;
  }

  public int steps() {
    return runs.get(0).size() - 1;
  }

  public PathMeasure of() {
    return of;
  }

  public PathMeasure given() {
    return given;
  }

  /** Each of the path's vectors, in terms of those that the premises read. */
  public List<RationalVector> basis() {
    return basis;
  }

  /** The number of the free number that stands for the measure. It follows the function values. */
  public int measure() {
    return path.size();
  }

  public List<Premise> premises() {
    List<Premise> all = new ArrayList<>();
    for (int index = 0; index < of.forms().size(); index++) {
      all.add(new Premise(Source.OF, index, OraclePath.NONE, OraclePath.NONE));
    }
    for (int index = 0; index < given.forms().size(); index++) {
      all.add(new Premise(Source.GIVEN, index, OraclePath.NONE, OraclePath.NONE));
    }
    for (int i = 0; i < path.size(); i++) {
      if (path.get(i).origin() == Origin.ERROR) {
        all.add(new Premise(Source.NOISE, 0, i, OraclePath.NONE));
      }
    }
    for (int term = 0; term < path.terms().size(); term++) {
      for (int index = 0; index < path.terms().get(term).inequalities().size(); index++) {
        addInstances(term, index, all);
      }
    }
    return all;
  }

  private void addInstances(int term, int index, List<Premise> all) {
    ClassInequality inequality = path.terms().get(term).inequalities().get(index);
    int[] points = path.answers(term);
    int minimizer = points[0];
    boolean unordered = inequality.ignoresOrder();
    for (int a : points) {
      if (inequality.scope() == Scope.POINTS) {
        all.add(new Premise(Source.CLASS, index, a, OraclePath.NONE));
      }
      for (int b : points) {
        boolean holds =
            switch (inequality.scope()) {
              case POINTS -> false;
              case PAIRS -> unordered ? a > b : a != b;
              case MINIMIZER -> a != minimizer && b == minimizer && path.terms().size() == 1;
              case MATRIX -> a >= b && b != minimizer;
            };
        if (holds) {
          all.add(new Premise(Source.CLASS, index, a, b));
        }
      }
    }
  }

  /** The class's condition behind a premise from a class. */
  public ClassInequality inequality(Premise premise) {
    return path.terms().get(path.get(premise.a()).term()).inequalities().get(premise.index());
  }

  public boolean hasScope(Premise premise, Scope scope) {
    return premise.source() == Source.CLASS && inequality(premise).scope() == scope;
  }

  /** Whether a premise's multiplier must not be negative. A matrix's have a joint condition. */
  public boolean isSigned(Premise premise) {
    return premise.source() != Source.CLASS
        || !(inequality(premise).isEquation() || hasScope(premise, Scope.MATRIX));
  }

  /** The form that one of the {@link #premises} says is at least 0, or 0, or a matrix's entry. */
  public GramForm form(Premise premise) {
    return switch (premise.source()) {
      case OF -> of.forms().get(premise.index()).at(basis).minus(GramForm.value(measure()));
      case GIVEN -> GramForm.of(Rational.ONE).minus(given.forms().get(premise.index()).at(basis));
      case NOISE ->
          GramForm.square(basis.get(premise.a() - 1).times(Rational.of(path.relativeError())))
              .minus(GramForm.square(basis.get(premise.a())));
      case CLASS -> instance(premise);
    };
  }

  private GramForm instance(Premise premise) {
    ClassInequality inequality = inequality(premise);
    OraclePoint a = answer(premise.a());
    OraclePoint b = premise.b() == OraclePath.NONE ? a : answer(premise.b());
    OraclePoint anchor = answer(OraclePath.atMinimizer(path.get(premise.a()).term()));
    GramForm form = inequality.at(a, b, anchor);
    return inequality.scope() == Scope.MATRIX && premise.a() != premise.b()
        ? form.plus(inequality.at(b, a, anchor))
        : form;
  }

  private OraclePoint answer(int index) {
    return Objects.requireNonNull(answers.get(index));
  }
}
