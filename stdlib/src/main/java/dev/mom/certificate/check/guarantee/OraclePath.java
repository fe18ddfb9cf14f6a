package dev.mom.certificate.check.guarantee;

import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.OraclePoint;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a method learns of an unknown sum of functions, as a growing list of free vectors. Every
 * point is a combination of them. The first is x*, and each term's gradient at x* follows. Where
 * vector i is an oracle's answer, free number i is the term's value at that point.
 */
public final class OraclePath {
  /** The time of a proof grows as the fourth power of this, to some minutes. */
  public static final int MOST_VECTORS = 256;

  public static final RationalVector MINIMIZER = RationalVector.unit(0);

  /** In place of the number of a vector, where there is none. */
  public static final int NONE = -1;

  /** The share of a coefficient that a few hundred steps of rounding can change. */
  private static final double ROUNDING = 1e-13;

  /** Where a free vector comes from. */
  public enum Origin {
    MINIMIZER,
    /** A run's x[0]. */
    START,
    /** An arbitrary change to a sequence's first value. */
    OFFSET,
    /**
     * A term's gradient or subgradient at a point. For {@code prox}, the point reads the answer.
     */
    ANSWER,
    /** The error in the answer just before. */
    ERROR
  }

  /**
   * One free vector.
   *
   * @param term which term gave an answer
   * @param point where it gave it
   * @param twin in a second run, the vector that has this one's place in the first
   */
  public record FreeVector(Origin origin, int term, RationalVector point, int twin) {}

  private final List<FunctionClass> terms;
  private final double relativeError;
  private final List<FreeVector> vectors = new ArrayList<>();

  public OraclePath(List<FunctionClass> terms, double relativeError) {
    this.terms = List.copyOf(terms);
    this.relativeError = relativeError;
    add(Origin.MINIMIZER, NONE);
    for (int term = 0; term < terms.size(); term++) {
      add(new FreeVector(Origin.ANSWER, term, MINIMIZER, NONE));
    }
  }

  public List<FunctionClass> terms() {
    return terms;
  }

  /** The most that an error's length can be, over its answer's. */
  public double relativeError() {
    return relativeError;
  }

  public int size() {
    return vectors.size();
  }

  public FreeVector get(int index) {
    return vectors.get(index);
  }

  /** The number of a term's answer at x*. */
  public static int atMinimizer(int term) {
    return 1 + term;
  }

  /** How many vectors, at the front, are about x*. No method can read them. */
  public int hidden() {
    return 1 + terms.size();
  }

  /** Adds a vector that is no answer, and returns its number. */
  public int add(Origin origin, int twin) {
    return add(new FreeVector(origin, 0, RationalVector.ZERO, twin));
  }

  public int add(FreeVector vector) {
    if (size() == MOST_VECTORS) {
      throw Refusal.ofArgument(
          "steps",
          "a guarantee can span at most " + MOST_VECTORS + " starts, gradients and errors",
          "take fewer steps; `certify` proves a rate for all steps at once");
    }
    vectors.add(vector);
    return size() - 1;
  }

  /** The numbers of a term's answers, with that at x* first. */
  public int[] answers(int term) {
    return IntStream.range(0, size())
        .filter(i -> get(i).origin == Origin.ANSWER && get(i).term == term)
        .toArray();
  }

  /** The number of a term's latest answer at a point, or {@link #NONE}. */
  public int find(int term, RationalVector point) {
    int at = size() - 1;
    while (at >= 0
        && !(get(at).origin == Origin.ANSWER && get(at).term == term && get(at).point.is(point))) {
      at--;
    }
    return at;
  }

  /**
   * The vectors that some points read, at once or through the points of the answers that they read.
   */
  public BitSet behind(List<RationalVector> points) {
    BitSet read = new BitSet();
    List<RationalVector> readers = new ArrayList<>(points);
    for (int i = size() - 1; i >= 0; i--) {
      int index = i;
      if (readers.stream().anyMatch(point -> point.has(index))) {
        read.set(i);
        readers.add(get(get(i).origin == Origin.ERROR ? i - 1 : i).point);
      }
    }
    return read;
  }

  /** An answer. The gradients at x* add up to 0, so the last term's follows from the others'. */
  public OraclePoint answer(int index) {
    RationalVector gradient = RationalVector.unit(index);
    if (index == hidden() - 1) {
      gradient = RationalVector.of(index, i -> i == 0 ? Rational.ZERO : Rational.MINUS_ONE);
    }
    return new OraclePoint(get(index).point, gradient, RationalVector.unit(index));
  }

  /** What is known of a term at a point. It asks the oracle if nothing is. */
  public OraclePoint at(int term, RationalVector point) {
    int known = find(term, point);
    return answer(known != NONE ? known : add(new FreeVector(Origin.ANSWER, term, point, NONE)));
  }

  /**
   * A term's value at a point.
   *
   * @param assumedFinite whether that is a premise. If not, a value that may be infinite is a
   *     number of which nothing is known.
   */
  public GramForm value(int term, RationalVector point, boolean assumedFinite) {
    FunctionClass members = terms.get(term);
    if (!members.hasValues()) {
      throw new Refusal(
          "`" + members.name() + "` is a class of operators, which have no values and no gap",
          "measure \"distance_squared\" or \"gradient_squared\"");
    }
    if (!members.finite() && !assumedFinite && find(term, point) == NONE && !isMean(term, point)) {
      return GramForm.value(add(Origin.OFFSET, NONE));
    }
    return new GramForm(Rational.ZERO, at(term, point).f(), List.of());
  }

  /**
   * Whether a point is a weighted mean of a term's projections, and so lies in its set. Weights
   * such as 1/3 are rounded, so this allows for rounding, and the theorem states it as a premise.
   */
  private boolean isMean(int term, RationalVector point) {
    double[] rest = IntStream.range(0, size()).mapToDouble(i -> point.get(i).rounded()).toArray();
    double[] sizes = Arrays.stream(rest).map(Math::abs).toArray();
    double total = 0;
    for (int i = size() - 1; i >= 0; i--) {
      RationalVector landing = get(i).point;
      if (Math.abs(rest[i]) > ROUNDING * sizes[i]) {
        double weight = landing.has(i) ? rest[i] / landing.get(i).rounded() : -1;
        if (get(i).term != term || weight < 0) {
          return false;
        }
        total += weight;
        for (int j = 0; j < i; j++) {
          double part = weight * landing.get(j).rounded();
          rest[j] -= part;
          sizes[j] += Math.abs(part);
        }
      }
    }
    return Math.abs(total - 1) <= ROUNDING;
  }

  /** The sum of all terms' values. */
  public GramForm value(RationalVector point, boolean assumedFinite) {
    GramForm sum = GramForm.ZERO;
    for (int term = 0; term < terms.size(); term++) {
      sum = sum.plus(value(term, point, assumedFinite));
    }
    return sum;
  }

  /** The sum of all terms' gradients. */
  public RationalVector gradient(RationalVector point) {
    RationalVector sum = RationalVector.ZERO;
    for (int term = 0; term < terms.size(); term++) {
      sum = sum.plus(at(term, point).g());
    }
    return sum;
  }
}
