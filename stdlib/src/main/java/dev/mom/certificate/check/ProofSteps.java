package dev.mom.certificate.check;

import java.util.ArrayList;
import java.util.List;

/**
 * The steps that a proof spans, on an unknown function with its minimum of 0 at 0. The function is
 * mu |y|^2 / 2 + (L - mu) g(y), where g is convex and 1-smooth. The free vectors are the oldest
 * state, g's gradient at each point, and each gradient's error divided by L.
 */
final class ProofSteps {
  /** Each point, with g's gradient there. The last is the minimizer. */
  final List<LinearCombination> positions = new ArrayList<>();

  final List<LinearCombination> slopes = new ArrayList<>();

  /** For each call of grad, f's gradient and its error, both divided by L. */
  final List<LinearCombination> gradients = new ArrayList<>();

  final List<LinearCombination> errors = new ArrayList<>();

  /** The state before each step. */
  final List<List<LinearCombination>> states = new ArrayList<>();

  /** Which point is the present x. Rates do not need it. */
  final int iterate;

  final int variables;
  private int used;

  /** Only the first {@code noisyCalls} gradients have an error. */
  ProofSteps(ProofAssumptions setting, int memory, int noisyCalls, boolean needsIterate) {
    Recurrence method = setting.method();
    Rational mu = Rational.of(setting.mu());
    Rational smoothness = Rational.of(setting.smoothness());
    boolean extraPoint = needsIterate && !method.looksAtIterate();
    variables = method.states() + (memory + 1) * method.calls() + noisyCalls + (extraPoint ? 1 : 0);

    List<LinearCombination> state = new ArrayList<>();
    while (state.size() < method.states()) {
      state.add(fresh());
    }
    while (states.size() <= memory) {
      states.add(state);
      List<LinearCombination> known = new ArrayList<>(state);
      while (known.size() < method.step.length) {
        LinearCombination position = LinearCombination.sum(method.step[known.size()], known);
        LinearCombination slope = fresh();
        LinearCombination gradient = position.times(mu).plus(slope.times(smoothness.minus(mu)));
        LinearCombination error =
            errors.size() < noisyCalls ? fresh() : LinearCombination.zero(variables);
        addPoint(position, slope);
        gradients.add(gradient.times(Rational.ONE.over(smoothness)));
        errors.add(error);
        known.add(gradient.plus(error.times(smoothness)));
      }
      state = new ArrayList<>();
      while (state.size() < method.states()) {
        state.add(LinearCombination.sum(method.step[state.size()], known));
      }
    }
    iterate = extraPoint ? positions.size() : memory * method.calls();
    if (extraPoint) {
      addPoint(states.get(memory).get(0), fresh());
    }
    addPoint(LinearCombination.zero(variables), LinearCombination.zero(variables));
  }

  private LinearCombination fresh() {
    return LinearCombination.variable(variables, used++);
  }

  private void addPoint(LinearCombination position, LinearCombination slope) {
    positions.add(position);
    slopes.add(slope);
  }
}
