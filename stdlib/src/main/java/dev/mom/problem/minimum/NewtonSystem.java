package dev.mom.problem.minimum;

import dev.mom.linalg.decomposition.Cholesky;
import dev.mom.linalg.decomposition.ConjugateGradient;
import dev.mom.linalg.decomposition.LinearMap;
import dev.mom.problem.Problem;
import dev.mom.problem.Problem.DenseHessian;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves for Newton steps by conjugate gradients. Whenever their iterations have cost as much as
 * factoring the Hessian would, it does that, and the factor is the preconditioner from then on. So
 * an easy problem never pays for the matrix, and a badly conditioned one takes few iterations.
 */
final class NewtonSystem {
  /** A Hessian of this size takes 32 MB. */
  private static final int MOST_UNKNOWNS = 2048;

  private final Derivatives derivatives;
  private final @Nullable DenseHessian dense;
  private final double[] scales;
  private final double mostCalls;
  private final Budget budget;

  private LinearMap inverse;
  private double inverseCost;

  /** The operations spent since the last factorization, beyond one iteration for each solve. */
  private double waste;

  NewtonSystem(
      Problem problem, Derivatives derivatives, double[] scales, double mostCalls, Budget budget) {
    this.derivatives = derivatives;
    this.scales = scales;
    this.mostCalls = mostCalls;
    this.budget = budget;
    dense = scales.length <= MOST_UNKNOWNS ? problem.denseHessian().orElse(null) : null;
    inverse = ConjugateGradient.dividingBy(scales);
  }

  /**
   * Solves with the Hessian at x plus damping times the scales.
   *
   * @param free the coordinates that may move. The side is 0 in the others
   */
  double[] solve(double[] x, IntPredicate free, double damping, double[] side, double tolerance) {
    int[] held = IntStream.range(0, x.length).filter(i -> !free.test(i)).toArray();
    LinearMap hessian =
        (v, out) -> {
          double[] product = derivatives.curvature(x, v);
          for (int i = 0; i < out.length; i++) {
            out[i] = product[i] + damping * scales[i] * v[i];
          }
        };
    // With rounding, conjugate gradients can need several times the dimension in steps.
    double most = 50 + 10.0 * x.length;
    if (dense == null) {
      return iterate(hessian, held, side, tolerance, most);
    }
    double size = x.length - held.length;
    double price = dense.cost() + size * size * size / 6;
    if (waste < price) {
      double allowed = Math.min(most, 2 + price / (derivatives.cost() + inverseCost));
      double before = waste;
      double[] move = iterate(hessian, held, side, tolerance, allowed);
      if (waste - before < price) {
        return move;
      }
    }
    factor(dense.at(x, budget), IntStream.range(0, x.length).filter(free).toArray(), damping);
    derivatives.charge(price);
    waste = 0;
    return iterate(hessian, held, side, tolerance, most);
  }

  private double[] iterate(
      LinearMap hessian, int[] held, double[] side, double tolerance, double most) {
    double stepCost = derivatives.cost() + inverseCost;
    LinearMap counted =
        (v, out) -> {
          waste += stepCost;
          derivatives.charge(inverseCost);
          hessian.apply(v, out);
        };
    waste -= stepCost;
    long steps = (long) Math.min(most, 1 + mostCalls - derivatives.calls());
    return ConjugateGradient.iterate(
        holding(held, counted), holding(held, inverse), side, scales, tolerance, steps, budget);
  }

  private static LinearMap holding(int[] held, LinearMap map) {
    return (v, out) -> {
      map.apply(v, out);
      for (int i : held) {
        out[i] = 0;
      }
    };
  }

  /** A coordinate that is set free later is divided by its diagonal entry. */
  private void factor(double[][] hessian, int[] free, double damping) {
    double[] diagonal = new double[hessian.length];
    for (int i = 0; i < diagonal.length; i++) {
      hessian[i][i] += damping * scales[i];
      diagonal[i] = hessian[i][i] > 0 ? hessian[i][i] : scales[i];
    }
    double[][] part = new double[free.length][];
    Arrays.setAll(part, i -> gather(hessian[free[i]], free));
    Cholesky factor = Cholesky.of(part, budget);
    LinearMap byDiagonal = ConjugateGradient.dividingBy(diagonal);
    inverseCost = 4.0 * free.length * free.length;
    inverse =
        (v, out) -> {
          byDiagonal.apply(v, out);
          double[] solved = factor.solve(gather(v, free));
          for (int i = 0; i < free.length; i++) {
            out[free[i]] = solved[i];
          }
        };
  }

  private static double[] gather(double[] entries, int[] places) {
    double[] gathered = new double[places.length];
    for (int i = 0; i < places.length; i++) {
      gathered[i] = entries[places[i]];
    }
    return gathered;
  }
}
