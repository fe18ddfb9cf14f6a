package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.check.guarantee.PathMeasure;
import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.certificate.sdp.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * Units that make a worst case's vectors and values about 1, so that a search is the same at any L.
 */
final class ProgramUnits {
  /** The usual length of each vector, and the usual size of each value and then of the measure. */
  final double[] vectors;

  final double[] values;

  private final ReducedPremises premises;
  private final OraclePath path;

  /** The vectors whose rows do not vanish. */
  private final int[] kept;

  /** Each vector in the solver's coordinates, or nothing where those are the kept vectors. */
  private final List<RationalVector> frame;

  /** Guesses the units from the class and the method. */
  ProgramUnits(ReducedPremises premises) {
    this(premises, List.of());
    double[] curvatures =
        IntStream.range(0, path.terms().size()).mapToDouble(this::curvature).toArray();
    for (int i = 0; i < path.size(); i++) {
      FreeVector vector = path.get(path.get(i).origin() == Origin.ERROR ? i - 1 : i);
      vectors[i] = vector.origin() == Origin.ANSWER ? curvatures[vector.term()] : 1;
      values[i] = vectors[i];
    }
    double square = 1 / magnitude(first(premises.claim.given()));
    ShortVectors.scale(Math.sqrt(square), vectors);
    ShortVectors.scale(square, values);
    values[path.size()] = magnitude(first(premises.claim.of()));
  }

  private ProgramUnits(ReducedPremises premises, List<RationalVector> frame) {
    this.premises = premises;
    this.frame = frame;
    path = premises.claim.path();
    kept = IntStream.range(0, path.size()).filter(i -> !premises.vanishing.get(i)).toArray();
    vectors = new double[path.size()];
    values = new double[path.size() + 1];
  }

  private GramForm first(PathMeasure measure) {
    return measure.forms().get(0).at(premises.claim.basis());
  }

  /**
   * Units in which a rough worst case has the identity as its Gram matrix. Where a method converges
   * fast, x[N] - x* is a tiny difference of long vectors, and these units take it in exact
   * arithmetic.
   *
   * @param gram the case's Gram matrix in the present coordinates
   */
  Optional<ProgramUnits> fittedTo(double[][] gram, double[] functionValues, double bound) {
    DMatrixRMaj factor = new DMatrixRMaj(gram);
    if (!new CholeskyDecompositionInner_DDRM(true).decompose(factor)) {
      return Optional.empty();
    }
    List<RationalVector> rows = Arrays.stream(factor.get2DData()).map(ProgramUnits::exact).toList();
    List<RationalVector> fitted = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      RationalVector present =
          frame.isEmpty() ? exact(coordinates(RationalVector.unit(i))) : frame.get(i);
      fitted.add(present.combine(rows));
    }
    ProgramUnits units = new ProgramUnits(premises, fitted);
    Arrays.setAll(units.vectors, i -> vectors[i]);
    Arrays.setAll(
        units.values,
        i ->
            i == path.size()
                ? bound
                : Math.abs(functionValues[i]) + bound * values[i] / values[path.size()]);
    return Optional.of(units);
  }

  private static RationalVector exact(double[] numbers) {
    return RationalVector.of(numbers.length, i -> Rational.of(numbers[i]));
  }

  /** How many coordinates the solver has. There is always one, so that its block is not empty. */
  int dimension() {
    return Math.max(1, kept.length);
  }

  /** A combination of vectors in the solver's coordinates, less the vectors whose rows vanish. */
  double[] coordinates(RationalVector combination) {
    double[] dense = new double[dimension()];
    RationalVector inFrame = frame.isEmpty() ? combination : combination.combine(frame);
    for (int i = 0; i < kept.length; i++) {
      int at = frame.isEmpty() ? kept[i] : i;
      if (inFrame.has(at)) {
        dense[i] = inFrame.get(at).rounded() * (frame.isEmpty() ? vectors[at] : 1);
      }
    }
    return dense;
  }

  /** The vectors' Gram matrix, from that of the solver's coordinates. */
  double[][] gram(double[][] inCoordinates) {
    List<SparseVector> rows =
        IntStream.range(0, path.size())
            .mapToObj(i -> SparseVector.of(coordinates(RationalVector.unit(i))))
            .toList();
    return rows.stream()
        .map(left -> Arrays.stream(inCoordinates).mapToDouble(left::dot).toArray())
        .map(image -> rows.stream().mapToDouble(right -> right.dot(image)).toArray())
        .toArray(double[][]::new);
  }

  /** A term's usual ratio of gradient to distance: from its class, or else from the first step. */
  private double curvature(int term) {
    for (ClassInequality inequality : path.terms().get(term).inequalities()) {
      GramForm form = inequality.form();
      double square = Math.abs(form.diagonal(1).rounded());
      double mixed = 2 * Math.max(size(form.row(1).get(0)), size(form.row(1).get(2)));
      double linear = Math.max(mixed, size(form.values().get(0)));
      double ratio = Math.max(linear / square, Math.sqrt(size(form.diagonal(0)) / square));
      if (square > 0 && ratio > 0) {
        return ratio;
      }
    }
    for (int answer : path.answers(term)) {
      for (int i = answer; answer >= path.hidden() && i < path.size(); i++) {
        if (path.get(i).point().has(answer)) {
          return 1 / size(path.get(i).point().get(answer));
        }
      }
    }
    return 1;
  }

  private static double size(Rational number) {
    return Math.abs(number.rounded());
  }

  /** The size of a form's largest term, or 1 if it has none. */
  double magnitude(GramForm form) {
    double most = Math.max(size(form.constant()), largest(form.values(), values));
    for (DotProduct product : form.products()) {
      most =
          Math.max(most, size(product.weight()) * length(product.left()) * length(product.right()));
    }
    return most > 0 ? most : 1;
  }

  private double length(RationalVector combination) {
    return frame.isEmpty()
        ? largest(combination, vectors)
        : Arrays.stream(coordinates(combination)).map(Math::abs).max().orElseThrow();
  }

  private static double largest(RationalVector vector, double[] units) {
    double most = 0;
    for (int i = 0; i < vector.length(); i++) {
      most = vector.has(i) ? Math.max(most, size(vector.get(i)) * units[i]) : most;
    }
    return most;
  }
}
