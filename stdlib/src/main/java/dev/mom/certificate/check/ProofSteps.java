package dev.mom.certificate.check;

import dev.mom.certificate.exact.Rational;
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

  /** The state before each period, and after the last. A constant method has a period of 1. */
  final List<List<LinearCombination>> states = new ArrayList<>();

  /** Which point is the present x. Rates do not need it. */
  final int iterate;

  final int variables;
  private int used;

  /** Only the first {@code noisyCalls} gradients have an error. */
  ProofSteps(ProofAssumptions setting, int periods, int noisyCalls, boolean needsIterate) {
    Recurrence method = setting.method();
    boolean extraPoint = needsIterate && !method.looksAtIterate();
    variables = method.states() + periods * method.calls() + noisyCalls + (extraPoint ? 1 : 0);

    List<LinearCombination> state = new ArrayList<>();
    while (state.size() < method.states()) {
      state.add(fresh());
    }
    states.add(state);
    while (states.size() <= periods) {
      for (Rational[][] step : method.steps) {
        state = take(step, state, setting, noisyCalls);
      }
      states.add(state);
    }
    iterate = extraPoint ? positions.size() : (periods - 1) * method.calls();
    if (extraPoint) {
      addPoint(states.get(periods - 1).get(0), fresh());
    }
    addPoint(LinearCombination.zero(variables), LinearCombination.zero(variables));
  }

  /** Adds the points of one step, and gives the next state. */
  private List<LinearCombination> take(
      Rational[][] step, List<LinearCombination> state, ProofAssumptions setting, int noisyCalls) {
    Rational mu = Rational.of(setting.mu());
    Rational smoothness = Rational.of(setting.smoothness());
    List<LinearCombination> known = new ArrayList<>(state);
    while (known.size() < step.length) {
      LinearCombination position = LinearCombination.sum(step[known.size()], known);
      LinearCombination slope = fresh();
      LinearCombination gradient = position.times(mu).plus(slope.times(smoothness.minus(mu)));
      LinearCombination error =
          errors.size() < noisyCalls ? fresh() : LinearCombination.zero(variables);
      addPoint(position, slope);
      gradients.add(gradient.times(Rational.ONE.over(smoothness)));
      errors.add(error);
      known.add(gradient.plus(error.times(smoothness)));
    }
    List<LinearCombination> next = new ArrayList<>();
    while (next.size() < state.size()) {
      next.add(LinearCombination.sum(step[next.size()], known));
    }
    return next;
  }

  private LinearCombination fresh() {
    return LinearCombination.variable(variables, used++);
  }

  private void addPoint(LinearCombination position, LinearCombination slope) {
    positions.add(position);
    slopes.add(slope);
  }
}
