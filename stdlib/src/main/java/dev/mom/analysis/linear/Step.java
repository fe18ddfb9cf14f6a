package dev.mom.analysis.linear;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import org.apache.commons.numbers.core.DD;

/**
 * One step of a linear method on one coordinate. With u the inputs, one for each call of an {@link
 * Oracle}, the next state is a state + b u, and the calls' points are y = c state + d u. A call
 * reads no later one, so d is lower triangular, and only {@code prox} has a diagonal entry.
 */
public record Step(WideMatrix a, WideMatrix b, WideMatrix c, WideMatrix d) {
  public int states() {
    return a.rows();
  }

  public int gradients() {
    return b.columns();
  }

  /** The one matrix [a b; c d]. */
  public WideMatrix joined() {
    int old = a.columns();
    return new WideMatrix(states() + gradients(), old + gradients())
        .place(0, 0, a)
        .place(0, old, b)
        .place(states(), 0, c)
        .place(states(), old, d);
  }

  /** What the new state gains if every input is 1, as under an error that all calls share. */
  public WideMatrix sharedInput() {
    WideMatrix ones = new WideMatrix(gradients(), 1);
    for (int call = 0; call < gradients(); call++) {
      ones.set(call, 0, DD.ONE);
    }
    return b.times(ones);
  }

  /** Whether an input reaches x, at once or after more such steps. */
  boolean movesX() {
    return !new Subspace(WideMatrix.identity(states()).row(0), a).basis().times(b).isZero();
  }

  /**
   * The step without a penalty on a mode, where u = eigenvalue y + w. Its inputs are the errors w.
   */
  public Step onMode(double eigenvalue) {
    EigenvalueLimits.requireInRange(eigenvalue);
    WideMatrix feedback = WideMatrix.identity(gradients());
    for (int call = 1; call < gradients(); call++) {
      feedback = d.times(feedback).times(eigenvalue).plusDiagonal(DD.ONE);
    }
    WideMatrix fromState = feedback.times(c);
    WideMatrix fromErrors = feedback.times(d);
    WideMatrix push = b.times(eigenvalue);
    return new Step(
        a.plus(push.times(fromState)), b.plus(push.times(fromErrors)), fromState, fromErrors);
  }

  /** The transfer functions from the inputs to {@code output} times the state, and to each y. */
  public TransferFunctions transfer(WideMatrix output) {
    Polynomial denominator = a.characteristic();
    int order = states();
    WideMatrix[] impulse = new WideMatrix[order + 1];
    impulse[0] = new WideMatrix(1, gradients()).above(d);
    WideMatrix outputs = output.above(c);
    WideMatrix reached = b;
    for (int k = 1; k <= order; k++) {
      impulse[k] = outputs.times(reached);
      reached = k < order ? a.times(reached) : reached;
    }
    Polynomial[][] numerators = new Polynomial[outputs.rows()][gradients()];
    for (int i = 0; i < outputs.rows(); i++) {
      for (int j = 0; j < gradients(); j++) {
        // The impulse response times the denominator, whose negative powers of z cancel.
        DD[] product = new DD[order + 1];
        for (int power = 0; power <= order; power++) {
          DD sum = DD.ZERO;
          for (int k = 0; power + k <= order; k++) {
            sum = sum.add(impulse[k].get(i, j).multiply(denominator.get(power + k)));
          }
          product[power] = sum;
        }
        numerators[i][j] = new Polynomial(product);
      }
    }
    return new TransferFunctions(denominator, numerators);
  }
}
