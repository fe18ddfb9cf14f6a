package dev.mom.certificate.check;

import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.OraclePoint;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The inequalities of a class that a rate can use. Its proof measures points from x*, and takes
 * each term's tangent at x* off that term. So an inequality must survive both changes. It must also
 * have no constant, as a rate holds at every scale.
 */
final class CenteredInequalities {
  private static final int POINTS = Scope.MATRIX.points;
  private static final RationalVector SHIFT = RationalVector.unit(2 * POINTS);
  private static final int SLOPE = 2 * POINTS + 1;

  private CenteredInequalities() {}

  /** Only a term {@code inSum} can have a slope at x*. */
  static List<ClassInequality> of(FunctionClass members, boolean inSum) {
    RationalVector slope = inSum ? RationalVector.unit(SLOPE) : RationalVector.ZERO;
    boolean isSet = members.inequalities().stream().anyMatch(CenteredInequalities::saysValueIsZero);
    List<ClassInequality> usable = new ArrayList<>();
    for (ClassInequality each : members.inequalities()) {
      if (each.form().constant().signum() == 0 && !(inSum && each.scope() == Scope.MINIMIZER)) {
        consequences(each, isSet, slope)
            .filter(candidate -> survives(candidate, slope))
            .findFirst()
            .ifPresent(usable::add);
      }
    }
    return usable;
  }

  private static boolean saysValueIsZero(ClassInequality each) {
    GramForm form = each.form();
    return each.scope() == Scope.POINTS
        && each.isEquation()
        && form.products().isEmpty()
        && form.constant().signum() == 0
        && form.values().has(0);
  }

  /**
   * The inequality; then, where all values are 0, the same with the values that a tangent needs;
   * then its sum over both orders of its points.
   */
  private static Stream<ClassInequality> consequences(
      ClassInequality each, boolean isSet, RationalVector slope) {
    if (each.scope() != Scope.PAIRS) {
      return Stream.of(each);
    }
    Rational missing = isSet ? change(each, slope).row(SLOPE).get(0) : Rational.ZERO;
    GramForm fall = GramForm.value(1).minus(GramForm.value(0));
    GramForm exchanged = each.at(OraclePoint.placeholder(1), OraclePoint.placeholder(0));
    return Stream.of(GramForm.ZERO, fall.times(missing.plus(missing)), exchanged)
        .map(added -> new ClassInequality(Scope.PAIRS, each.isEquation(), each.form().plus(added)));
  }

  private static boolean survives(ClassInequality each, RationalVector slope) {
    RationalVector values = each.form().values();
    return values.get(0).plus(values.get(1)).plus(values.get(2)).signum() == 0
        && change(each, slope).is(GramForm.ZERO);
  }

  /** What the form gains when the function moves sideways, and a linear function is added to it. */
  private static GramForm change(ClassInequality each, RationalVector slope) {
    OraclePoint[] moved = new OraclePoint[POINTS];
    GramForm change = each.form().times(Rational.MINUS_ONE);
    for (int i = 0; i < POINTS; i++) {
      OraclePoint point = OraclePoint.placeholder(i);
      moved[i] = new OraclePoint(point.x().plus(SHIFT), point.g().plus(slope), point.f());
      change = change.plus(GramForm.dot(slope, point.x()).times(each.form().values().get(i)));
    }
    return change.plus(each.at(moved));
  }
}
