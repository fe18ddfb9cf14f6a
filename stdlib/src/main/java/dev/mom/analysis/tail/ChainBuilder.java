package dev.mom.analysis.tail;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.problem.ErrorMeasure;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.core.DD;
import org.ejml.data.DMatrixRMaj;

/**
 * Writes a tuning under noise as a {@link GaussianChain}. A coordinate starts from its error, the
 * number 1, the bias and the minimizer. Its state is then the method's, less its value at the
 * minimizer; each correlated term's last errors; and the bias and the minimizer again, where they
 * matter.
 */
final class ChainBuilder {
  static final int INPUTS = 4;

  private final SettledForm linear;
  private final ErrorMeasure measure;
  private final double[] correlations;
  private final long lastMove;
  private final int states;
  private final int calls;
  private final int size;
  private final boolean keepsConstants;

  /** The state at the minimizer 1, and the start and the number 1 that give it. */
  private final WideMatrix rest;

  private final WideMatrix restingStart = WideMatrix.identity(2).block(0, 0, 2, 1);

  ChainBuilder(
      SettledForm linear,
      ErrorMeasure measure,
      double[] correlations,
      boolean biased,
      long steps,
      Budget budget) {
    this.measure = measure;
    this.linear = linear;
    this.correlations = correlations;
    lastMove = Math.min(steps, linear.warmUp() + 1);
    states = linear.first().states();
    calls = linear.steady().gradients();
    rest = linear.first().a().block(0, 0, states, 1);
    boolean shifts = biased || linear.leaks() || rest.rounded(0, 0) != 1;
    shifts |= !linear.first().a().block(0, 1, states, 1).isZero();
    for (long move = 0; move <= lastMove && !shifts; move++) {
      budget.poll();
      shifts = !restsAt(move, budget);
    }
    keepsConstants = shifts;
    int remembered = 0;
    for (double correlation : correlations) {
      remembered += correlation == 0 ? 0 : calls;
    }
    size = states + remembered + (shifts ? 2 : 0);
  }

  /** Whether more of a start than its error matters. */
  boolean keepsConstants() {
    return keepsConstants;
  }

  private Step step(long move, Budget budget) {
    return move == 0 ? linear.first() : linear.form().step(move - 1, budget);
  }

  private WideMatrix restBefore(long move) {
    return move == 0 ? restingStart : rest;
  }

  /** Whether a step leaves the state at rest, and takes its gradients at the minimizer. */
  private boolean restsAt(long move, Budget budget) {
    Step step = step(move, budget);
    double miss = step.a().times(restBefore(move)).plus(rest.times(-1)).largest();
    WideMatrix points = step.c().times(restBefore(move));
    for (int call = 0; call < step.gradients(); call++) {
      miss = Math.max(miss, Math.abs(points.rounded(call, 0) - 1));
    }
    return miss <= Polynomial.DOUBLE_ROUNDING * step.a().largest();
  }

  /**
   * The chain of some coordinates.
   *
   * @param factors for each term of the noise, a square F whose F F' is its covariance on them
   */
  GaussianChain build(
      double[] eigenvalues,
      DMatrixRMaj[] factors,
      List<GaussianChain.Start> starts,
      Budget budget) {
    int count = eigenvalues.length;
    List<GaussianTransition> moves = new ArrayList<>();
    for (long move = 0; move <= lastMove; move++) {
      Step step = step(move, budget);
      int draws = (move == 0 ? step.gradients() + calls : calls) * factors.length * count;
      DMatrixRMaj drift = new DMatrixRMaj(count * size, count * (move == 0 ? INPUTS : size));
      DMatrixRMaj spread = new DMatrixRMaj(count * size, Math.max(draws, 1));
      budget.reserve(8L * (drift.getNumElements() + spread.getNumElements()) + 128);
      for (int coordinate = 0; coordinate < count; coordinate++) {
        budget.poll();
        Step closed = step.onMode(eigenvalues[coordinate]);
        placeDrift(closed, eigenvalues[coordinate], move, coordinate, drift);
        placeNoise(closed, move == 0, factors, coordinate, new GaussianTransition(drift, spread));
      }
      moves.add(new GaussianTransition(drift, spread));
    }
    DMatrixRMaj output = new DMatrixRMaj(count, count * size);
    for (int coordinate = 0; coordinate < count; coordinate++) {
      double root =
          Math.sqrt(eigenvalues[coordinate] / 2 * measure.perGap(eigenvalues[coordinate]));
      output.set(coordinate, coordinate * size, root);
      if (keepsConstants) {
        output.set(coordinate, (coordinate + 1) * size - 1, root * (rest.rounded(0, 0) - 1));
      }
    }
    return new GaussianChain(moves, output, starts);
  }

  private void placeDrift(
      Step closed, double eigenvalue, long move, int coordinate, DMatrixRMaj drift) {
    int width = move == 0 ? INPUTS : size;
    int top = coordinate * size;
    int left = coordinate * width;
    WideMatrix miss = closed.a().times(restBefore(move)).plus(rest.times(-1));
    WideMatrix pushes = closed.sharedInput();
    for (int row = 0; row < states; row++) {
      for (int column = 0; column < closed.a().columns(); column++) {
        drift.set(top + row, left + column, closed.a().rounded(row, column));
      }
      if (keepsConstants) {
        DD push = pushes.get(row, 0);
        // The minimizer enters each gradient as the error -eigenvalue minimizer.
        DD pull = miss.get(row, 0).subtract(push.multiply(eigenvalue));
        drift.set(top + row, left + width - 2, push.doubleValue());
        drift.set(top + row, left + width - 1, pull.doubleValue());
      }
    }
    for (int back = 1; keepsConstants && back <= 2; back++) {
      drift.set(top + size - back, left + width - back, 1);
    }
  }

  /** Before step 0, gradients get white noise, and correlated terms draw their first errors. */
  private void placeNoise(
      Step closed,
      boolean isFirst,
      DMatrixRMaj[] factors,
      int coordinate,
      GaussianTransition move) {
    int top = coordinate * size;
    int memory = top + states;
    int draw = 0;
    for (int term = 0; term < factors.length; term++) {
      double kept = isFirst ? 0 : correlations[term];
      double fresh = Math.sqrt((1 - kept) * (1 + kept));
      DMatrixRMaj factor = factors[term];
      for (int call = 0; call < closed.gradients(); call++, draw += factor.numCols) {
        for (int row = 0; row < states; row++) {
          double push = closed.b().rounded(row, call);
          placeDraws(factor, coordinate, push * fresh, move.spread(), top + row, draw);
          if (kept != 0) {
            move.drift().set(top + row, memory + call, push * kept);
          }
        }
        if (kept != 0) {
          placeDraws(factor, coordinate, fresh, move.spread(), memory + call, draw);
          move.drift().set(memory + call, memory + call, kept);
        }
      }
      for (int call = 0; isFirst && call < calls; call++, draw += factor.numCols) {
        if (correlations[term] != 0) {
          placeDraws(factor, coordinate, 1, move.spread(), memory + call, draw);
        }
      }
      memory += correlations[term] == 0 ? 0 : calls;
    }
  }

  private static void placeDraws(
      DMatrixRMaj factor, int coordinate, double weight, DMatrixRMaj spread, int row, int left) {
    for (int column = 0; column < factor.numCols; column++) {
      spread.set(row, left + column, weight * factor.get(coordinate, column));
    }
  }
}
