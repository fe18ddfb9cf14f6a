package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The worst case among parabolas, which takes no solver. On quadratics it is nearly always the
 * worst of all. An optimal method has very many worst cases, of which the solver finds a mixture in
 * many dimensions, and L x^2 / 2 is often among them.
 */
final class WorstParabola {
  /** The points on each side in a grid of curvatures, and the relative width at which grids end. */
  private static final int GRID = 200;

  private static final double FINEST = 1e-5;

  private final GuaranteeClaim claim;
  private final OraclePath path;
  private final Budget budget;

  private WorstParabola(GuaranteeClaim claim, Budget budget) {
    this.claim = claim;
    this.budget = budget;
    path = claim.path();
  }

  /** Empty unless the class has curvatures from mu to L. On {@code smooth} it tries only L. */
  static Optional<WorstCase> of(GuaranteeClaim claim, Budget budget) {
    return new WorstParabola(claim, budget).worst();
  }

  private Optional<WorstCase> worst() {
    FunctionClass members = path.terms().get(0);
    if (path.terms().size() > 1 || !Interpolant.hasCurvatures(members)) {
      return Optional.empty();
    }
    double mu = Objects.requireNonNull(members.parameters().get("mu"));
    double smoothness = Objects.requireNonNull(members.parameters().get("L"));
    WorstCase best = parabola(smoothness);
    double centre = smoothness;
    double reach = members.name().equals("smooth") ? 0 : smoothness - mu;
    for (; reach > FINEST * centre; reach *= 2.0 / GRID) {
      double around = centre;
      for (int i = -GRID; i <= GRID; i++) {
        double curvature = around + reach * i / GRID;
        WorstCase next =
            curvature < mu || curvature > smoothness || curvature == 0 ? best : parabola(curvature);
        if (next.reached() > best.reached()) {
          best = next;
          centre = curvature;
        }
      }
    }
    return Optional.of(best);
  }

  private WorstCase parabola(double curvature) {
    Interpolant function = Interpolant.parabola(curvature);
    return onLine(function, 1 / Math.sqrt(onLine(function, 1).given()));
  }

  private WorstCase onLine(Interpolant function, double start) {
    double[][] vectors = new double[path.size()][1];
    vectors[path.hidden()][0] = start;
    return new WorstCase(claim, List.of(function), vectors, budget);
  }
}
