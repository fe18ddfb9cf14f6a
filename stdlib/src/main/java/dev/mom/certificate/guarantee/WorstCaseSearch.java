package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.OraclePoint;
import dev.mom.certificate.guarantee.Interpolant.Sample;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * Turns the solver's Gram matrix into a function, in as few dimensions as will do. It keeps the
 * matrix's largest eigenvalues, interpolates the points that result, and runs the method to see.
 */
final class WorstCaseSearch {
  /** A case in fewer dimensions is taken if it falls short by no more than this share. */
  private static final double SHORTFALL = 2e-6;

  /** A function that falls short by more than this share is not called a worst case. */
  private static final double USEFUL = 1e-3;

  private final ScaledProgram program;
  private final BoundEstimate estimate;
  private final GuaranteeClaim claim;
  private final OraclePath path;
  private final Budget budget;

  private WorstCaseSearch(ScaledProgram program, BoundEstimate estimate, Budget budget) {
    this.program = program;
    this.estimate = estimate;
    this.budget = budget;
    claim = program.premises.claim;
    path = claim.path();
  }

  static Optional<WorstCase> find(ScaledProgram program, BoundEstimate estimate, Budget budget) {
    WorstCaseSearch search = new WorstCaseSearch(program, estimate, budget);
    double enough = estimate.bound() - SHORTFALL * Math.abs(estimate.bound());
    List<double[]> coordinates = search.coordinates();
    Optional<WorstCase> best = WorstParabola.of(search.claim, budget);
    for (int dim = 1; dim <= coordinates.size() && reached(best) < enough; dim++) {
      Optional<WorstCase> next = search.interpolated(coordinates.subList(0, dim));
      best = reached(next) > reached(best) ? next : best;
    }
    return best.filter(
        found -> found.reached() >= estimate.bound() - USEFUL * Math.abs(estimate.bound()));
  }

  private static double reached(Optional<WorstCase> found) {
    return found.map(WorstCase::reached).orElse(Double.NEGATIVE_INFINITY);
  }

  /**
   * For each eigenvalue, from the largest down, every vector's coordinate along its eigenvector.
   */
  private List<double[]> coordinates() {
    BitSet vanishing = program.premises.vanishing;
    int size = path.size();
    DMatrixRMaj all = new DMatrixRMaj(size, size);
    DMatrixRMaj kept = new DMatrixRMaj(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        all.set(i, j, estimate.gram[i][j] / (program.units.vectors[i] * program.units.vectors[j]));
        kept.set(i, j, vanishing.get(i) || vanishing.get(j) ? 0 : all.get(i, j));
      }
    }
    EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
    if (!eigen.decompose(kept)) {
      return List.of();
    }
    return IntStream.range(0, size)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -eigen.getEigenvalue(k).real))
        .limit(size - vanishing.cardinality())
        .filter(k -> eigen.getEigenvalue(k).real > 0)
        .map(k -> coordinate(all, eigen.getEigenVector(k).data, eigen.getEigenvalue(k).real))
        .toList();
  }

  /** A vector whose row vanishes follows from its dot products with the others. */
  private double[] coordinate(DMatrixRMaj gram, double[] eigenvector, double eigenvalue) {
    double[] coordinate = new double[eigenvector.length];
    for (int i = 0; i < coordinate.length; i++) {
      double product = eigenvalue * eigenvector[i];
      if (program.premises.vanishing.get(i)) {
        product = ShortVectors.dot(CommonOps_DDRM.extractRow(gram, i, null).data, eigenvector);
      }
      coordinate[i] = product / Math.sqrt(eigenvalue) * program.units.vectors[i];
    }
    return coordinate;
  }

  private Optional<WorstCase> interpolated(List<double[]> coordinates) {
    double[][] inBasis = new double[path.size()][];
    Arrays.setAll(inBasis, i -> coordinates.stream().mapToDouble(axis -> axis[i]).toArray());
    double[][] vectors =
        claim.basis().stream().map(each -> WorstCase.at(each, inBasis)).toArray(double[][]::new);
    List<Interpolant> terms = new ArrayList<>();
    for (int term = 0; term < path.terms().size(); term++) {
      List<Sample> samples = new ArrayList<>();
      for (int answer : path.answers(term)) {
        OraclePoint point = path.answer(answer);
        samples.add(
            new Sample(
                WorstCase.at(point.x(), vectors),
                WorstCase.at(point.g(), vectors),
                estimate.values[answer]));
      }
      placeMinimizer(samples, vectors);
      Interpolant.of(path.terms().get(term), samples).ifPresent(terms::add);
    }
    return terms.size() < path.terms().size()
        ? Optional.empty()
        : Optional.of(new WorstCase(claim, terms, vectors, budget));
  }

  /**
   * Where only values are given, the solver says nothing of where x* is. The interpolant of the
   * other points is least at a gradient step from one of them, which takes its place.
   */
  private void placeMinimizer(List<Sample> samples, double[][] vectors) {
    FunctionClass members = path.terms().get(0);
    boolean isFree =
        program.premises.vanishing.get(path.hidden())
            && path.get(path.hidden()).origin() == Origin.START;
    if (isFree
        && path.terms().size() == 1
        && members.name().equals("smooth")
        && samples.size() > 1) {
      double smoothness = Objects.requireNonNull(members.parameters().get("L"));
      samples.remove(0);
      Sample lowest =
          Collections.min(
              samples,
              Comparator.comparingDouble(
                  each -> each.f() - ShortVectors.dot(each.g(), each.g()) / (2 * smoothness)));
      vectors[0] = ShortVectors.add(lowest.x().clone(), -1 / smoothness, lowest.g());
    }
  }
}
