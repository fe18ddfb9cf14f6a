package dev.mom.certificate.exact;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One condition that every member of a class meets: a form in some {@link OraclePoint#placeholder}
 * points is at least 0, or is 0.
 */
public record ClassInequality(Scope scope, boolean isEquation, GramForm form) {
  /** Which points a condition is about. */
  public enum Scope {
    /** Any point. */
    POINTS(1),
    /** Any two points. */
    PAIRS(2),
    /** Any point, and then the function's own minimizer. In a sum, that point is not known. */
    MINIMIZER(2),
    /**
     * For any points and one further point c, the forms at (a, b, c) make a matrix, with a row for
     * each a and a column for each b, whose symmetric part is positive semidefinite.
     */
    MATRIX(3);

    public final int points;

    Scope(int points) {
      this.points = points;
    }

    /** Its name in a script and in a file. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The form at as many points as the scope has. Further ones are ignored. */
  public GramForm at(OraclePoint... points) {
    List<RationalVector> vectors = new ArrayList<>();
    List<RationalVector> values = new ArrayList<>();
    for (OraclePoint point : points) {
      vectors.add(point.x());
      vectors.add(point.g());
      values.add(point.f());
    }
    return form.at(vectors, values);
  }

  /** Whether it is an equation that says the same with its two points exchanged. */
  public boolean ignoresOrder() {
    if (!isEquation || scope != Scope.PAIRS) {
      return false;
    }
    GramForm exchanged = at(OraclePoint.placeholder(1), OraclePoint.placeholder(0));
    return form.is(exchanged) || form.plus(exchanged).is(GramForm.ZERO);
  }

  boolean is(ClassInequality other) {
    return scope == other.scope && isEquation == other.isEquation && form.is(other.form);
  }
}
