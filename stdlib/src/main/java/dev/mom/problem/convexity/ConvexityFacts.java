package dev.mom.problem.convexity;

/**
 * What is proved of every entry of a node, as a function of the unknowns.
 *
 * @param degree as a polynomial: 0, 1, 2, or {@link #HIGHER} for anything else
 * @param convexRoot a p for which the entries are not negative and their p-th root is convex, or 0.
 *     It is 2 for a sum of squares, and infinite where even the logarithm is convex.
 * @param logConcave whether the entries are not negative and their logarithm is concave
 */
record ConvexityFacts(
    EntryBounds range,
    int degree,
    boolean convex,
    boolean concave,
    double convexRoot,
    boolean logConcave) {
  static final int HIGHER = 3;
  static final double LOG_CONVEX = Double.POSITIVE_INFINITY;
  static final ConvexityFacts NONE = of(EntryBounds.ALL, false, false);

  /** Adds what follows from the given facts. */
  ConvexityFacts {
    degree = Math.min(degree, HIGHER);
    convex |= degree <= 1 || convexRoot >= 1;
    concave |= degree <= 1;
    if (range.low() >= 0) {
      convexRoot = degree == 0 ? LOG_CONVEX : Math.max(convexRoot, convex ? 1 : 0);
      logConcave |= concave;
    }
  }

  static ConvexityFacts of(EntryBounds range, boolean convex, boolean concave) {
    return new ConvexityFacts(range, HIGHER, convex, concave, 0, false);
  }

  static ConvexityFacts constant(EntryBounds range) {
    return new ConvexityFacts(range, 0, true, true, 0, false);
  }

  boolean isAffine() {
    return convex && concave;
  }

  boolean isLogConvex() {
    return convexRoot == LOG_CONVEX;
  }

  /** These facts, and a curvature that was proved in another way. */
  ConvexityFacts and(boolean alsoConvex, boolean alsoConcave) {
    return new ConvexityFacts(
        range, degree, convex || alsoConvex, concave || alsoConcave, convexRoot, logConcave);
  }

  /** What holds for entries that come from either node. */
  ConvexityFacts union(ConvexityFacts other) {
    return new ConvexityFacts(
        range.union(other.range),
        Math.max(degree, other.degree),
        convex && other.convex,
        concave && other.concave,
        Math.min(convexRoot, other.convexRoot),
        logConcave && other.logConcave);
  }

  ConvexityFacts plus(ConvexityFacts other) {
    ConvexityFacts both = union(other);
    return new ConvexityFacts(
        range.plus(other.range), both.degree, both.convex, both.concave, both.convexRoot, false);
  }

  /** A sum of this many entries, each times a constant in the given range. */
  ConvexityFacts summed(EntryBounds weight, int count) {
    ConvexityFacts term = times(weight);
    EntryBounds total = term.range.times(EntryBounds.of(count));
    return new ConvexityFacts(total, degree, term.convex, term.concave, term.convexRoot, false);
  }

  /** The product with constants in the given range. */
  ConvexityFacts times(EntryBounds factor) {
    boolean keeps = factor.low() >= 0;
    boolean flips = factor.high() <= 0;
    return new ConvexityFacts(
        range.times(factor),
        degree,
        isAffine() || (keeps && convex) || (flips && concave),
        isAffine() || (keeps && concave) || (flips && convex),
        keeps ? convexRoot : 0,
        keeps && logConcave);
  }

  ConvexityFacts times(ConvexityFacts other) {
    if (degree == 0 || other.degree == 0) {
      return degree == 0 ? other.times(range) : times(other.range);
    }
    return new ConvexityFacts(
        range.times(other.range),
        degree + other.degree,
        false,
        false,
        isLogConvex() && other.isLogConvex() ? LOG_CONVEX : 0,
        logConcave && other.logConcave);
  }

  ConvexityFacts negated() {
    return times(EntryBounds.of(-1));
  }

  ConvexityFacts abs() {
    if (range.low() >= 0 || range.high() <= 0) {
      return range.low() >= 0 ? this : negated();
    }
    return degree == 0 ? constant(range.abs()) : of(range.abs(), isAffine(), false);
  }

  ConvexityFacts max(ConvexityFacts other) {
    ConvexityFacts both = union(other);
    EntryBounds larger =
        new EntryBounds(Math.max(range.low(), other.range.low()), both.range.high());
    return new ConvexityFacts(larger, both.degree == 0 ? 0 : HIGHER, both.convex, false, 0, false);
  }

  ConvexityFacts power(double exponent) {
    boolean whole = exponent == Math.rint(exponent);
    if (whole && range.low() < 0) {
      ConvexityFacts even = abs().positivePower(exponent);
      if (exponent % 2 == 0) {
        return even.withDegree(exponent == 2 ? 2 * degree : even.degree);
      } else if (range.high() <= 0) {
        return even.negated();
      }
      return degree == 0 ? constant(EntryBounds.ALL) : NONE;
    }
    ConvexityFacts power = positivePower(exponent);
    return power.withDegree(exponent == 2 ? 2 * degree : power.degree);
  }

  private ConvexityFacts withDegree(int known) {
    return new ConvexityFacts(range, known, convex, concave, convexRoot, logConcave);
  }

  /** The power, where the base is not negative. For a concave base, that is a convex set. */
  private ConvexityFacts positivePower(double exponent) {
    EntryBounds image = range.from(0).map(base -> Math.pow(base, exponent));
    int powerDegree = degree == 0 ? 0 : HIGHER;
    if (exponent < 0) {
      double root = concave || logConcave ? LOG_CONVEX : 0;
      return new ConvexityFacts(image, powerDegree, false, false, root, isLogConvex());
    }
    double root = exponent == 0 ? 0 : Math.max(convexRoot, isAffine() ? 1 : 0) * exponent;
    return new ConvexityFacts(
        image, powerDegree, false, concave && exponent <= 1, root, logConcave);
  }

  ConvexityFacts exp() {
    EntryBounds image = range.map(Math::exp);
    return new ConvexityFacts(
        image, degree == 0 ? 0 : HIGHER, false, false, convex ? LOG_CONVEX : 0, concave);
  }

  ConvexityFacts log() {
    EntryBounds image = range.from(0).map(Math::log);
    return degree == 0 ? constant(image) : of(image, isLogConvex(), concave || logConcave);
  }
}
