package dev.mom.analysis.linear;

/** What a linear method asks of the problem, to get one input of a {@link Step}. */
public enum Oracle {
  /** The input is the gradient of f at the call's point. */
  GRAD,

  /**
   * The input is a subgradient u of the penalty at the call's point. As prox(v, t) is v - t u, that
   * point is the call's result, and the call's entry on the diagonal of d is -t.
   */
  PROX
}
