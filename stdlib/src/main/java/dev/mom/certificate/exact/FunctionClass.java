package dev.mom.certificate.exact;

import dev.mom.certificate.exact.ClassInequality.Scope;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A class of functions or operators, as the conditions that hold between a member's points.
 *
 * @param name the name of the function that made it. Only the inequalities enter a proof.
 * @param parameters that function's arguments, in order
 * @param finite whether a member has a finite value everywhere, or else that follows from the
 *     inequalities where it matters. A set's indicator has not.
 */
public record FunctionClass(
    String name,
    Map<String, Double> parameters,
    boolean finite,
    List<ClassInequality> inequalities) {

  /** A class in the literature has at most a handful. Each is taken at every pair of points. */
  public static final int MOST_INEQUALITIES = 16;

  /** Whether its members have values. Operators have none. */
  public boolean hasValues() {
    return inequalities.stream().anyMatch(each -> !each.form().values().isZero());
  }

  /** Whether the inequalities allow only one gradient at a point. */
  public boolean isSingleValued() {
    OraclePoint a = OraclePoint.placeholder(0);
    OraclePoint other = OraclePoint.placeholder(1);
    OraclePoint b = new OraclePoint(a.x(), other.g(), other.f());
    GramForm jump = GramForm.square(a.g().minus(b.g()));
    for (ClassInequality each : inequalities) {
      if (each.scope() == Scope.PAIRS) {
        GramForm both = each.at(a, b).plus(each.at(b, a));
        Rational weight = both.diagonal(1);
        if (weight.signum() < 0 && both.is(jump.times(weight))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a member plus a linear function is a member too, as far as a sum's proof can tell. */
  public boolean allowsLinearTerms() {
    RationalVector slope = RationalVector.unit(2 * Scope.MATRIX.points);
    OraclePoint[] tilted = new OraclePoint[Scope.MATRIX.points];
    for (int i = 0; i < tilted.length; i++) {
      OraclePoint point = OraclePoint.placeholder(i);
      tilted[i] = new OraclePoint(point.x(), point.g().plus(slope), point.f());
    }
    for (ClassInequality each : inequalities) {
      GramForm changed = each.at(tilted);
      for (int i = 0; i < tilted.length; i++) {
        changed =
            changed.plus(GramForm.dot(slope, tilted[i].x()).times(each.form().values().get(i)));
      }
      if (each.scope() != Scope.MINIMIZER && !changed.is(each.form())) {
        return false;
      }
    }
    return true;
  }

  /** Whether the two state the same conditions, in the same order. */
  public boolean hasInequalitiesOf(FunctionClass other) {
    return finite == other.finite
        && inequalities.size() == other.inequalities.size()
        && IntStream.range(0, inequalities.size())
            .allMatch(i -> inequalities.get(i).is(other.inequalities.get(i)));
  }
}
