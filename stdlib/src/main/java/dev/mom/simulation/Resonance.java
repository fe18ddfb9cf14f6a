package dev.mom.simulation;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;

/** The error that drives a tuning at its peak. */
final class Resonance {
  private Resonance() {}

  static Node error(Experiment experiment, double decay, Budget budget) {
    throw Refusal.ofArgument("noise", "worst_case needs the tuning's peak, which is not known");
  }
}
